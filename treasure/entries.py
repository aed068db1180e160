"""The kinds of entry about coins, goods and XP."""

from collections.abc import Iterator
from typing import Annotated

import msgspec
from django.utils.translation import gettext as _

from base.prose import literal
from journal.facts import Count, Face, Facts, Group, OfCharacter, Part
from journal.telling import grouped, times, with_words
from rules.words.labels import label

Coins = dict[str, Count]
Gold = Count | Annotated[float, msgspec.Meta(ge=0, le=1e18)]


class OfTreasure(Facts):
    groups = (Group.TREASURE,)


class Lot(Part):
    name: str
    quantity: Count

    def __str__(self) -> str:
        return times(self.name, self.quantity)


class Valuable(Lot):
    worth: Count
    """In gp, each."""


class Found(OfTreasure):
    kind = "treasure"

    coins: Coins
    items: list[Valuable]
    value: Gold
    words: str

    def recap(self) -> Iterator[str]:
        items = ", ".join(map(str, self.items))
        finds = f"{items} ({self.words})" if items and self.words else items or self.words
        sentence = _("The party finds treasure worth %(value)s gp.")
        yield with_words(sentence % {"value": grouped(self.value)}, finds)


class ValuablesSold(OfTreasure):
    kind = "valuables_sold"

    items: list[Lot]
    gold: Count


class Sold(OfTreasure):
    kind = "sold"

    who: str | None
    what: str
    quantity: Count
    gold: Count

    @property
    def character(self) -> str | None:
        return self.who


class Passed(OfTreasure):
    kind = "passed"

    giver: str | None
    taker: str | None
    """None is the stash."""
    coins: Coins = {}
    what: str = ""
    quantity: Count = 0

    @property
    def character(self) -> str | None:
        return self.giver or self.taker


class CoinsSplit(OfTreasure):
    kind = "coins_split"

    names: list[str]
    coins: Coins
    allies: list[str] = []
    half_share: Coins = {}


class StartingGold(OfCharacter):
    kind = "starting_gold"
    groups = (Group.TREASURE,)

    dice: tuple[Face, ...]
    gold: Count


class Purchase(Part):
    ware: str
    quantity: Count

    def __str__(self) -> str:
        return times(label(self.ware, "ware"), self.quantity)


class Bought(OfCharacter):
    kind = "bought"
    groups = (Group.TREASURE,)

    wares: list[Purchase]
    price: Gold
    paid: bool


class XpShare(Part):
    who: str
    xp: Count


class XpAwarded(OfTreasure):
    kind = "xp_awarded"

    total: Count
    remainder: Count
    shares: list[XpShare]
    can_level_up: list[str]

    def recap(self) -> Iterator[str]:
        shares = ", ".join(f"{literal(each.who)} {grouped(each.xp)}" for each in self.shares)
        yield _("%(total)s XP is shared: %(shares)s.") % {
            "total": grouped(self.total),
            "shares": shares,
        }


class XpStruck(OfTreasure):
    kind = "xp_struck"

    words: str
    xp: Gold
