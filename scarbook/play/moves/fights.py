"""Rounds, unopposed blows, and the end of a fight."""

from typing import Any

from campaigns.journal.moves import Move
from campaigns.limits import check_room
from foes.models import Clash, Foe, Place
from foes.moves import meetings, roster
from rules.conditions import Unit
from rules.consequences import Harm
from rules.wounds import Severity
from scarbook.play.entries.fights import FightEnded, RoundBegun, Struck, Toll
from scarbook.play.models import Consequence
from scarbook.play.moves import calls, conditions
from scarbook.play.scene import Scene
from sheets.models import Act, Character, Wound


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


def is_unfought(scene: Scene) -> bool:
    """Nobody has done more than talk, been struck or fled since they came."""
    figures = [each for foe in scene.shown for each in scene.figures[foe.pk]]
    return not (
        scene.campaign.round > 1
        or (scene.foes and Act.in_round(scene.campaign).filter(is_talk=False).exists())
        or any(clash.figure_id is None for clash in scene.clashes)
        or Wound.present(scene.campaign).filter(origin__gt=scene.campaign.round_from).exists()
        or any(each.taken or each.spent or each.is_down for each in figures)
        or any(foe.fleeing for foe in scene.shown)
    )


def end(move: Move, scene: Scene) -> None:
    """End the fight. Foes that are still hidden stay, since they were no part of it."""
    if not scene.shown:
        return
    bands = [band for band in scene.bands if not band.foe.hidden]
    outcome = [
        Toll(
            name=band.foe.name,
            count=band.foe.count,
            down=band.foe.count - band.standing,
            fled=band.foe.fleeing,
        )
        for band in bands
    ]
    in_peace = is_unfought(scene)
    for foe in scene.shown:
        roster.earn(move, foe, scene.figures[foe.pk])
    move.update_all([(foe, {"place": Place.GONE}) for foe in scene.shown])
    xp = sum(band.xp for band in bands)
    move.log_or_record(FightEnded(move.campaign.round, outcome, xp, in_peace))
    calls.lapse(move)
    conditions.end_with_fight(move)
    move.update(move.campaign, round=1, round_from=move.number, reach=None)
