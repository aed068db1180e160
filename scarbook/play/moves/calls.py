"""The GM calls for a roll."""

from collections.abc import Sequence
from typing import Any

from campaigns.journal.moves import Move
from foes.models import Foe
from scarbook.play.entries.fights import CallDismissed, Called
from scarbook.play.models import Call
from sheets.models import Character


def call(move: Move, characters: Sequence[Character], foe: Foe | None = None, **terms: Any) -> None:
    """A new call takes the place of an unanswered one."""
    for character in characters:
        for earlier in character.calls.all():
            move.delete(earlier)
        move.create(Call, character=character, foe=foe, **terms)
    move.log(
        Called(
            names=[character.name for character in characters], foe=foe.name if foe else "", **terms
        )
    )


def dismiss(move: Move, call: Call) -> None:
    move.jot(CallDismissed(**call.caption()))
    move.delete(call)


def lapse(move: Move, **_: Any) -> None:
    """With the round, the day or the session. One that this very move makes stays."""
    made = {key for key, before, _after in move.trail.steps if before is None}
    for call in Call.objects.filter(campaign=move.campaign):
        if call.key not in made:
            move.delete(call)
