"""The odds of an action roll, ready to be written out and drawn."""

from dataclasses import dataclass
from fractions import Fraction

from django.utils.formats import number_format

from rules import rolls
from rules.actions import HIGHEST_SCORE, LOWEST_SCORE
from rules.rolls import Opposition, Outcome

SCORES = range(LOWEST_SCORE, HIGHEST_SCORE + 1)


def exact(chance: Fraction) -> str:
    """Each of the 400 throws is worth 0.25%, so two decimals lose nothing."""
    return number_format(f"{float(chance * 100):.2f}") + "%"


def _length(share: Fraction) -> str:
    """For SVG, which wants a decimal point in every language."""
    return f"{float(share * 100):g}%"


@dataclass(frozen=True)
class Share:
    outcome: Outcome
    chance: str
    top: str
    height: str


@dataclass(frozen=True)
class Chances:
    score: int
    opposition: Opposition | None

    @property
    def odds(self) -> dict[Outcome, Fraction]:
        return rolls.odds(self.score, self.opposition)

    @property
    def shares(self) -> list[Share]:
        """Stacked from the bottom, so that Clean grows from the axis."""
        shares, top = [], Fraction(1)
        for outcome, chance in self.odds.items():
            top -= chance
            shares.append(Share(outcome, exact(chance), _length(top), _length(chance)))
        return shares

    @property
    def effect(self) -> str:
        return exact(1 - self.odds[Outcome.FAIL])

    @property
    def consequence(self) -> str:
        return exact(1 - self.odds[Outcome.CLEAN])


@dataclass(frozen=True)
class Column:
    chances: Chances
    left: str
    width: str


def chart(opposition: Opposition | None) -> list[Column]:
    """Laid out in percentages and not scaled, so that the lettering keeps its size on a phone."""
    width = Fraction(1, len(SCORES))
    return [
        Column(Chances(score, opposition), _length(place * width), _length(width))
        for place, score in enumerate(SCORES)
    ]
