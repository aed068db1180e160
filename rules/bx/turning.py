"""Turning undead."""

from dataclasses import dataclass
from enum import StrEnum

from rules.dice import Dice

UNDEAD = ("1", "2", "2*", "3", "4", "5", "6", "7-9")
"""By hit dice; the star is a special ability."""


class Turning(StrEnum):
    UNMOVED = "unmoved"
    TURNED = "turned"
    DESTROYED = "destroyed"


def column(hit_dice: float, specials: int) -> str:
    dice = max(1, int(hit_dice))
    return UNDEAD[-1] if dice >= 7 else "2*" if dice == 2 and specials else str(dice)


def needed(level: int, undead: str) -> int | Turning:
    """The 2d6 total to reach, or what happens without a roll. B/X's table is one diagonal."""
    lead = level - 1 - UNDEAD.index(undead)
    if lead > 0:
        return Turning.DESTROYED if lead > 2 else Turning.TURNED
    return 7 - 2 * lead if lead >= -2 else Turning.UNMOVED


@dataclass(frozen=True)
class TurnRoll:
    result: Turning
    target: int | None = None
    faces: tuple[int, ...] = ()
    hit_dice: int = 0
    """How many hit dice of undead it affects."""


def turn(level: int, undead: str, dice: Dice) -> TurnRoll:
    need = needed(level, undead)
    if isinstance(need, Turning):
        result, target, faces = need, None, tuple[int, ...]()
    else:
        target, faces = need, dice.roll(6, 2, why="turning")
        result = Turning.TURNED if sum(faces) >= need else Turning.UNMOVED
    affected = 0 if result is Turning.UNMOVED else sum(dice.roll(6, 2, why="hit_dice"))
    return TurnRoll(result, target, faces, affected)
