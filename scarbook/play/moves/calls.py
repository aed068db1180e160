"""The GM calls for a roll."""

from collections.abc import Sequence
from typing import Any

from campaigns.journal.moves import Move
from foes.models import Figure, Foe
from scarbook.play.entries.fights import CallDismissed, Called
from scarbook.play.models import Call
from sheets.models import Character


def call(
    move: Move, characters: Sequence[Character], at: Foe | Figure | None = None, **terms: Any
) -> None:
    """A new call takes the place of an unanswered one."""
    foe, number = (at.foe, at.number) if isinstance(at, Figure) else (at, None)
    move.delete_all(list(Call.objects.filter(character__in=characters)))
    move.create_all(
        [
            Call(campaign=move.campaign, character=each, foe=foe, figure_number=number, **terms)
            for each in dict.fromkeys(characters)
        ]
    )
    move.log(Called(names=[each.name for each in characters], foe=str(at or ""), **terms))


def dismiss(move: Move, call: Call) -> None:
    move.jot(CallDismissed(**call.caption()))
    move.delete(call)


def lapse(move: Move, **_: Any) -> None:
    """With the round, the day or the session. One that this very move makes stays."""
    made = {key for key, before, _after in move.trail.steps if before is None}
    waiting = Call.objects.filter(campaign=move.campaign)
    move.delete_all([each for each in waiting if each.key not in made])
