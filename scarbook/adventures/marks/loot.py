"""A find as a mark, in the terms of the tray for found treasure."""

from dataclasses import dataclass

from scarbook.adventures.marks.base import Mark
from scarbook.adventures.reading.prose.finds import Find, Thing, purse_of
from scarbook.adventures.reading.prose.treasure import MOST_THINGS, finds_in

MOST_VALUABLES = MOST_THINGS


@dataclass(frozen=True)
class Loot(Mark):
    kind = "loot"

    coins: tuple[tuple[str, str], ...] = ()
    """Each coin, with a number or dice."""
    valuables: tuple[tuple[str, str, str], ...] = ()
    """A name, how many, and the worth of one in gp."""
    types: tuple[str, ...] = ()
    """The letters of treasure types, which the GM rolls from the book."""

    @property
    def purse(self) -> dict[str, str]:
        return purse_of(self.coins)


def marked(find: Find) -> Loot:
    valuables = tuple((each.name, each.count, in_gp(each)) for each in find.things)
    return Loot(find.start, find.end, find.coins, valuables, find.types)


def loot_in(text: str) -> list[Loot]:
    return [marked(each) for each in finds_in(text)]


def in_gp(thing: Thing) -> str:
    if thing.price.isdecimal():
        return str(int(thing.gp or 0))
    # The tray asks for dice of another coin in gp.
    return thing.price if thing.coin == "gp" else f"{thing.price} {thing.coin}"
