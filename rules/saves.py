"""Saving throws: B/X's five, and the new one against wounds."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from rules.dice import Dice
from rules.rolls import D20


class Save(StrEnum):
    POISON = "poison"
    PETRIFY = "petrify"
    BLAST = "blast"
    WANDS = "wands"
    SPELLS = "spells"
    WOUNDS = "wounds"


CLASSIC_SAVES = tuple(Save)[:5]
NORMAL_HUMAN_WOUNDS = 17
WOUNDS_BY_HIT_DIE = {4: (15, 13, 11), 6: (15, 12, 9), 8: (15, 11, 7)}


def wounds_save(hit_die: int, level: int) -> int:
    if level < 1:
        return NORMAL_HUMAN_WOUNDS
    return WOUNDS_BY_HIT_DIE[min(hit_die, 8)][(min(level, 9) - 1) // 3]


class Needs(StrEnum):
    AT_OR_OVER = "at_or_over"
    OVER = "over"
    UNDER = "under"
    """An action used as a save."""


@dataclass(frozen=True)
class Target:
    """What one d20 must show."""

    number: int
    needs: Needs = Needs.AT_OR_OVER

    def met_by(self, face: int) -> bool:
        match self.needs:
            case Needs.AT_OR_OVER:
                return face >= self.number
            case Needs.OVER:
                return face > self.number
            case Needs.UNDER:
                return face < self.number

    @property
    def chance(self) -> Fraction:
        return Fraction(sum(map(self.met_by, D20)), len(D20))


@dataclass(frozen=True)
class SaveRoll:
    target: Target
    face: int

    @property
    def succeeds(self) -> bool:
        return self.target.met_by(self.face)


def roll(target: Target, dice: Dice) -> SaveRoll:
    (face,) = dice.roll(20, why="save")
    return SaveRoll(target, face)
