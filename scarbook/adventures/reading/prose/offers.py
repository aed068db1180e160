"""The treasure and dangers that a text offers beside its foes, for its marks and for `inspect`."""

from collections.abc import Sequence
from dataclasses import replace

from scarbook.adventures.reading import found
from scarbook.adventures.reading.prose.dangers import Threat, damage_in, saves_in
from scarbook.adventures.reading.prose.finds import Find, purse_of
from scarbook.adventures.reading.prose.foes import Mention
from scarbook.adventures.reading.prose.treasure import finds_in

LONGEST_BLOCK = 300
"""A longer stat block has prose in it."""


def own_dice(foes: Sequence[Mention]) -> list[Mention]:
    """Return the foes whose words hold dice that are their own business, and no danger."""
    return [each for each in foes if each.end - each.start < LONGEST_BLOCK]


def offers_in(text: str, foes: Sequence[Mention]) -> list[Find | Threat]:
    """Return them in order. None overlaps another, or the first word of a foe."""
    offers: list[Find | Threat] = []
    taken = bytearray(len(text))
    for foe in foes:
        taken[foe.start] = 1

    def place(offer: Find | Threat) -> None:
        end = taken.find(1, offer.start, offer.end)
        end = offer.end if end < 0 else offer.start + len(text[offer.start : end].rstrip())
        if offer.start < end:
            taken[offer.start : end] = b"\1" * (end - offer.start)
            offers.append(replace(offer, end=end))

    for find in finds_in(text, foes):
        place(find)
    for save in saves_in(text):
        place(save)
    for foe in own_dice(foes):
        taken[foe.start : foe.end] = b"\1" * (foe.end - foe.start)
    for threat in damage_in(text):
        place(threat)
    return sorted(offers, key=lambda each: each.start)


def note_on(page: found.Page, text: str, foes: Sequence[Mention]) -> None:
    """Write on a page what its text offers."""
    offers = offers_in(text, foes)
    finds = [each for each in offers if isinstance(each, Find)]
    purse = purse_of([each for find in finds for each in find.coins])
    page.foes = [found.Foe(e.name, _amount(e.count), e.hit_dice, e.source) for e in foes]
    page.coins = {coin: _amount(amount) for coin, amount in purse.items()}
    page.things = [
        found.Thing(each.name, _amount(each.count or "1"), each.gp and _tidy(each.gp))
        for find in finds
        for each in find.things
    ]
    page.treasure_types = [letter for find in finds for letter in find.types]
    page.dangers = [found.Danger(e.save, e.does) for e in offers if isinstance(e, Threat)]


def _amount(said: str) -> int | str:
    return int(said) if said.isdecimal() else said


def _tidy(gp: float) -> int | float:
    return int(gp) if gp.is_integer() else round(gp, 2)
