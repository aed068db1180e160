"""Spells: which are rolled, with what, and how hard they hit."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from rules.actions import Action
from rules.conditions import Duration
from rules.saves import Save
from rules.stakes import Effect

HIGHEST_SPELL_LEVEL = 9
DAMAGE_IN_A_HIT = 4.5


class Tradition(StrEnum):
    ARCANE = "arcane"
    DIVINE = "divine"

    @property
    def action(self) -> Action:
        return Action.LORE if self is Tradition.ARCANE else Action.BARGAIN


@dataclass(frozen=True)
class Formula:
    """A spell as a list has it."""

    key: str
    level: int
    save: Save | None = None
    heals: int = 0
    """The steps by which it eases a wound."""
    reverses: str = ""
    """The key of the spell whose reversed form this is."""


class Range(StrEnum):
    SELF = "self"
    TOUCH = "touch"
    NEAR = "near"


class Span(StrEnum):
    """A duration that is not counted."""

    INSTANT = "instant"
    PERMANENT = "permanent"
    CONCENTRATION = "concentration"
    UNTIL_BROKEN = "until_broken"


class On(StrEnum):
    NOTHING = "nothing"
    """Nothing that a sheet or the scene would show."""
    PLACE = "place"
    """The caster's sheet keeps its time."""
    CASTER = "caster"
    FRIEND = "friend"
    FRIENDS = "friends"
    FOE = "foe"
    FOES = "foes"


@dataclass(frozen=True)
class Working:
    """What a spell does once it is cast."""

    range: int | Range
    """In feet."""
    lasts: Duration | Span
    on: On = On.NOTHING
    condition: str = ""
    range_per_level: int = 0
    damage: float = 0
    damage_per_level: float = 0
    """Both are means."""
    missiles: bool = False
    """Its hits are shared out among the foes, where any other's land on each."""
    most: tuple[int, int] | None = None
    """The dice and their sides, for how many of a group it takes."""
    ends: str = ""
    """A condition that it can end in a friend."""

    def hits(self, level: int) -> int:
        """0 if it deals no damage."""
        if self.missiles:
            return 1 + 2 * (max(0, level - 1) // 5)
        mean = self.damage + self.damage_per_level * max(1, level)
        return max(1, int(mean / DAMAGE_IN_A_HIT + 0.5)) if mean else 0


def rolled_hits(hits: int, effect: Effect) -> int:
    return {Effect.NONE: 0, Effect.PARTIAL: hits // 2, Effect.EXTRA: hits + 1}.get(effect, hits)


def within_hit_dice(hit_dice: Sequence[float], total: int) -> list[int]:
    """The places of those that `total` hit dice take, weakest first. Half a die counts as one."""
    taken = []
    for place in sorted(range(len(hit_dice)), key=hit_dice.__getitem__):
        total -= max(1, int(hit_dice[place]))
        if total >= 0:
            taken.append(place)
    return taken


def is_rolled(*, allows_save: bool, roll_for_spells: bool) -> bool:
    return allows_save and roll_for_spells
