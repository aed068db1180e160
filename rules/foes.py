"""Foes: the numbers that the game's text leaves out, with B/X's morale and reaction."""

from dataclasses import dataclass
from enum import StrEnum

from rules.actions import HIGHEST_SCORE, Action
from rules.bx.classes import CLASSES, NORMAL_HUMAN
from rules.classes import Calling
from rules.dice import Dice
from rules.rolls import Opposition
from rules.saves import CLASSIC_SAVES, Save
from rules.stakes import Danger, Effect, Stakes

BLOWS = (Action.SMASH, Action.SKIRMISH, Action.SHOOT, Action.SNEAK)
"""The actions whose effect marks hits."""
HITS = {Effect.NONE: 0, Effect.PARTIAL: 0, Effect.NORMAL: 1, Effect.EXTRA: 2}
UNROLLED_HITS = HITS[Effect.NORMAL]
"""What a harmful spell deals when it just happens, as Magic Missile does."""

SAVES_BY_HIT_DICE = {
    1: (12, 14, 15, 13, 16),
    4: (10, 12, 13, 11, 14),
    7: (8, 10, 10, 9, 12),
    10: (6, 8, 8, 7, 10),
    13: (4, 6, 5, 5, 8),
    16: (2, 4, 3, 3, 6),
    19: (2, 2, 2, 2, 4),
    22: (2, 2, 2, 2, 2),
}
SAVES_AS = {
    "C": "cleric",
    "D": "dwarf",
    "E": "elf",
    "F": "fighter",
    "H": "halfling",
    "M": "magic-user",
    "T": "thief",
}

UNARMOURED = 9
BEST_ARMOUR_CLASS = -20
USUAL_MORALE = 7
NEVER_BREAKS = 12


def score(hit_dice: float) -> int:
    return min(10 + int(hit_dice), HIGHEST_SCORE)


def hits(hit_dice: float) -> int:
    """How many it takes to put the foe down."""
    return max(1, int(hit_dice))


def armour(armour_class: int) -> int:
    """Uses for a descending AC, as for leather, chain and plate."""
    return sum(armour_class <= worst for worst in (7, 5, 3))


class Impact(StrEnum):
    """What a blow does to one foe. Its guard is its armour."""

    NOTHING = "nothing"
    WEARS = "wears"
    BREAKS = "breaks"
    BREAKS_AND_WOUNDS = "breaks_and_wounds"
    WOUNDS = "wounds"
    FELLS = "fells"


@dataclass(frozen=True)
class Landing:
    impact: Impact
    stopped: int
    """The hits that armour takes, at a use each."""
    through: int
    armour_left: int


def land(dealt: int, *, armour: int, hits_left: int | None) -> Landing:
    """Work out what hits do to a foe with so much left. One that is down has no `hits_left`."""
    stopped = min(dealt, armour)
    through = dealt - stopped
    if not dealt or hits_left is None:
        impact = Impact.NOTHING
    elif through >= hits_left:
        impact = Impact.FELLS
    elif through:
        impact = Impact.BREAKS_AND_WOUNDS if stopped else Impact.WOUNDS
    else:
        impact = Impact.BREAKS if stopped == armour else Impact.WEARS
    return Landing(impact, stopped, through, armour - stopped)


def descending(armour_class: int, *, basic_fantasy: bool = False) -> int:
    """A lone AC over 9 is ascending."""
    if armour_class <= UNARMOURED:
        return armour_class
    return min(UNARMOURED, (20 if basic_fantasy else 19) - armour_class)


def stakes(hit_dice: float, level: int) -> Stakes:
    """Where a character of that level starts against it, for blows dealt and taken."""
    lead = int(hit_dice) - max(1, level)
    return Stakes(
        Effect.EXTRA if lead <= -2 else Effect.PARTIAL if lead >= 6 else Effect.NORMAL,
        Danger.MINOR if lead <= -4 else Danger.GRAVE if lead >= 4 else Danger.RISKY,
    )


def saves(hit_dice: float, save_as: str | None = None) -> dict[Save, int]:
    """By class and level ("F3", or "NH" for a normal human) if it has them, else by hit dice."""
    kind, level = (save_as or "")[:1], (save_as or "")[1:]
    if kind in SAVES_AS and level.isdecimal() and 0 < int(level) <= 14:
        table = Calling(CLASSES[SAVES_AS[kind]], int(level)).saves
        return {save: table[save] for save in CLASSIC_SAVES}
    dice = int(level) if level.isdecimal() else 0 if save_as == "NH" else hit_dice
    rows = {**NORMAL_HUMAN.saves, **SAVES_BY_HIT_DICE}
    return dict(zip(CLASSIC_SAVES, rows[max(row for row in rows if row <= dice)], strict=True))


def opposition(action: Action, score: int, save: int | None = None) -> Opposition | None:
    """What a foe sets against a roll: a spell meets its save, and a missile only nature."""
    if save:
        return Opposition(save, is_save=True)
    return None if action is Action.SHOOT else Opposition(score)


def morale_checks_due(down: int, total: int) -> int:
    """One at the first death, and a second at half strength."""
    return 0 if down == 0 else 2 if 2 * down >= total else 1


@dataclass(frozen=True)
class MoraleRoll:
    faces: tuple[int, ...]
    holds: bool


def check_morale(morale: int, dice: Dice) -> MoraleRoll:
    """It breaks on 2d6 over its score. A score of 2 never fights."""
    faces = dice.roll(6, 2, why="morale")
    return MoraleRoll(faces, morale > 2 and sum(faces) <= morale)


class Reaction(StrEnum):
    ATTACKS = "attacks"
    HOSTILE = "hostile"
    UNCERTAIN = "uncertain"
    INDIFFERENT = "indifferent"
    FRIENDLY = "friendly"


def reaction(total: int) -> Reaction:
    return list(Reaction)[sum(total >= least for least in (3, 6, 9, 12))]
