"""The eight actions, which replace B/X's six abilities."""

from collections.abc import Mapping
from enum import StrEnum

from rules.dice import Dice

LOWEST_SCORE = 3
HIGHEST_SCORE = 18
AVERAGE_SCORE = 10
STRONG_SCORE = 13
SWAPS = 2


class Action(StrEnum):
    SMASH = "smash"
    SKIRMISH = "skirmish"
    SHOOT = "shoot"
    SNEAK = "sneak"
    CLIMB = "climb"
    THREATEN = "threaten"
    BARGAIN = "bargain"
    LORE = "lore"


Scores = Mapping[Action, int]


def roll_scores(dice: Dice) -> dict[Action, tuple[int, ...]]:
    """3d6 for each action, in order."""
    return {action: dice.roll(6, 3, why=action) for action in Action}


def swap(scores: Scores, first: Action, second: Action) -> Scores:
    return {**scores, first: scores[second], second: scores[first]}
