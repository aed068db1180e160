"""Rounds and unopposed blows."""

from typing import Any

from campaigns.journal.moves import Move
from campaigns.limits import check_room
from foes.models import Clash, Foe
from foes.moves import meetings
from rules.conditions import Unit
from rules.consequences import Harm
from rules.wounds import Severity
from scarbook.play.entries.fights import RoundBegun, Struck
from scarbook.play.models import Consequence
from scarbook.play.moves import calls, conditions
from scarbook.play.scene import Scene
from sheets.models import Character


def strike(
    move: Move,
    foe: Foe,
    character: Character,
    blows: int = 1,
    severity: Severity | None = None,
    **terms: Any,
) -> None:
    """An attack that nobody opposed hits: one hard consequence each."""
    check_room(character.consequences.filter(ending=""), blows)
    severity = severity or foe.stakes(character.level, move.campaign).severity
    move.concerns(character, foe)
    for _ in range(blows):
        move.create(
            Consequence,
            character=character,
            origin=move.number,
            harm=Harm.WOUND,
            severity=severity,
            cause="" if foe.is_secret else foe.name,
            **terms,
        )
    meetings.clash(move, [Clash(foe=foe, origin=move.number, blows=blows)])
    move.log(Struck(character.name, blows, severity, foe.name, is_unseen=foe.is_secret))


def to_blows(move: Move, scene: Scene) -> None:
    """Begin the rounds, unless a blow has."""
    if scene.is_meeting:
        meetings.come_to_blows(move, scene.shown[0])
        move.log(RoundBegun(round=1))


def next_round(move: Move, current: str) -> None:
    """Begin the round after `current`, which the button showed, so that two GMs skip none."""
    if current in ("", str(move.campaign.round)):
        move.update(move.campaign, round=move.campaign.round + 1, round_from=move.number)
        calls.lapse(move)
        conditions.count_down(move, Unit.ROUNDS)
        move.log(RoundBegun(round=move.campaign.round))
