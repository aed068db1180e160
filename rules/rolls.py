"""The action roll: two d20, three outcomes."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cache
from itertools import product

from rules.dice import Dice

D20 = range(1, 21)


class Outcome(StrEnum):
    CLEAN = "clean"
    MIXED = "mixed"
    FAIL = "fail"

    @classmethod
    def of(cls, first: bool, second: bool) -> "Outcome":
        """From whether each die went the player's way."""
        return (cls.FAIL, cls.MIXED, cls.CLEAN)[first + second]

    @property
    def has_effect(self) -> bool:
        return self is not Outcome.FAIL

    @property
    def has_consequence(self) -> bool:
        return self is not Outcome.CLEAN


@dataclass(frozen=True)
class Opposition:
    number: int
    is_save: bool = False

    def holds(self, face: int) -> bool:
        return face >= self.number if self.is_save else face < self.number


@dataclass(frozen=True)
class ActionRoll:
    threshold: int
    opposition: Opposition | None
    """None is a roll against nature."""
    own: int
    other: int

    @property
    def own_succeeds(self) -> bool:
        return self.own < self.threshold

    @property
    def other_favours(self) -> bool:
        if self.opposition is None:
            return self.other < self.threshold
        return not self.opposition.holds(self.other)

    @property
    def margins(self) -> tuple[int, int] | None:
        """On a Mixed opposed roll, the larger is favoured if both results cannot be true."""
        if self.opposition is None or self.opposition.is_save or self.outcome is not Outcome.MIXED:
            return None
        return self.threshold - self.own, self.opposition.number - self.other

    @property
    def outcome(self) -> Outcome:
        return Outcome.of(self.own_succeeds, self.other_favours)


def weapon_bonus(*, martial: bool, penalty: bool = False) -> int:
    """What a weapon adds to an action roll's threshold; `penalty` is the campaign's setting."""
    return 1 if martial else -1 if penalty else 0


def roll(threshold: int, opposition: Opposition | None, dice: Dice) -> ActionRoll:
    own, other = dice.roll(20, 2, why=("own", "opposing" if opposition else "own"))
    return ActionRoll(threshold, opposition, own, other)


@cache
def odds(threshold: int, opposition: Opposition | None = None) -> dict[Outcome, Fraction]:
    """Exact, by reading every one of the 400 throws."""
    throws = Counter(
        ActionRoll(threshold, opposition, own, other).outcome for own, other in product(D20, D20)
    )
    return {outcome: Fraction(throws[outcome], throws.total()) for outcome in Outcome}
