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
    faces = dice.roll(6, 3 * len(Action), why=tuple(action for action in Action for _ in range(3)))
    return {action: faces[3 * place : 3 * place + 3] for place, action in enumerate(Action)}


def swap(scores: Scores, first: Action, second: Action) -> Scores:
    return {**scores, first: scores[second], second: scores[first]}


ABILITIES = {
    "str": (Action.SMASH, Action.CLIMB),
    "int": (Action.LORE,),
    "wis": (Action.BARGAIN,),
    "dex": (Action.SKIRMISH, Action.SNEAK, Action.SHOOT),
    "con": (Action.SMASH,),
    "cha": (Action.BARGAIN, Action.THREATEN),
}
"""The actions that stand in when a module asks for an ability."""


def from_abilities(abilities: Mapping[str, int]) -> dict[Action, int]:
    """Each action is the mean, rounded half up, of the abilities that map to it."""
    scores = {}
    for action in Action:
        sources = [abilities[key] for key, stand_ins in ABILITIES.items() if action in stand_ins]
        scores[action] = (2 * sum(sources) + len(sources)) // (2 * len(sources))
    return scores


def read_through(ability: str) -> Action:
    """Name the action that stands for an ability as a prime requisite or a minimum score."""
    return ABILITIES[ability][0]


def as_abilities(scores: Scores) -> dict[str, int]:
    """For prime requisites and minimum scores: an ability is read through its first action."""
    return {key: scores[read_through(key)] for key in ABILITIES}
