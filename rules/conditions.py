"""Conditions: a few words that last a while. They carry no modifiers."""

from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from math import inf

from rules.dice import Dice

HELPLESS = frozenset(
    {"asleep", "held", "paralysed", "turned", "fleeing", "charmed", "webbed", "petrified"}
    | {"stunned", "terrified", "unconscious"}
)
"""A foe with one of these does not attack."""
LONGEST = 9999


class Unit(StrEnum):
    ROUNDS = "rounds"
    TURNS = "turns"
    DAYS = "days"


ROUNDS_IN = {Unit.ROUNDS: 1, Unit.TURNS: 60, Unit.DAYS: 60 * 144}


def left_after(left: int, unit: Unit, passing: Unit, count: int = 1) -> int:
    """So many `passing` go by. One outlasts all that a table counts in a smaller unit, and does
    not wear down a larger one."""
    if unit is passing:
        return max(0, left - count)
    return 0 if ROUNDS_IN[passing] > ROUNDS_IN[unit] else left


def in_rounds(left: int | None, unit: Unit) -> float:
    """None lasts until it is removed."""
    return inf if left is None else left * ROUNDS_IN[unit]


@dataclass(frozen=True)
class Duration:
    unit: Unit
    fixed: int = 0
    dice: int = 0
    sides: int = 6
    per_level: int = 0

    def plus(self, level: int) -> int:
        return self.fixed + self.per_level * level

    def roll(self, level: int, dice: Dice) -> int:
        faces = dice.roll(self.sides, self.dice, why="duration") if self.dice else ()
        return sum(faces) + self.plus(level)

    def notation(self, level: int) -> str:
        parts = (self.dice and f"{self.dice}d{self.sides}", self.plus(level))
        return "+".join(str(part) for part in parts if part)


rounds, turns, days = (partial(Duration, unit) for unit in Unit)
