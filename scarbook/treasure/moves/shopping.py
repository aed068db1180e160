"""Starting gold, and spending it on B/X's list."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from campaigns.journal.moves import Move
from campaigns.refusals import Refusal
from rules import treasure
from rules.bx.wares import Shelf, Ware, price_of
from rules.words.labels import label
from rules.words.tags import counted_out
from scarbook.treasure.entries import Bought, Purchase, StartingGold
from scarbook.treasure.moves import purses
from sheets.models import Character
from sheets.moves import armour, gear


def roll_starting_gold(move: Move, character: Character) -> None:
    if character.gold_origin:
        raise Refusal(_("%(name)s has already rolled starting gold.") % {"name": character.name})
    faces, gold = treasure.starting_gold(move.dice)
    purses.add(move, character, {"gp": gold})
    move.update(character, gold_origin=move.number)
    move.record(StartingGold(who=character.name, dice=faces, gold=gold))


def buy(move: Move, character: Character, basket: Mapping[Ware, int], *, pays: bool = True) -> None:
    if not basket:
        raise Refusal(_("Tick something first."))
    price = price_of(basket)
    if pays:
        if missing := treasure.shortfall(character.coins, price):
            message = _("%(name)s is %(coins)s short. Put something back, or take it unpaid.")
            coins = counted_out(treasure.as_change(missing))
            raise Refusal(message % {"name": character.name, "coins": coins})
        purses.fill(move, character, treasure.after_paying(character.coins, price))
    for ware, bundles in basket.items():
        receive(move, character, ware, bundles * ware.bundle)
    wares = [Purchase(ware.key, n * ware.bundle) for ware, n in basket.items()]
    move.record(Bought(who=character.name, wares=wares, price=price, paid=pays))


def receive(move: Move, character: Character, ware: Ware, quantity: int) -> None:
    """A second suit of the same weight is carried as gear."""
    if ware.weight and not character.protections.filter(weight=ware.weight).exists():
        armour.acquire(move, character, ware.weight)
        quantity -= 1
    if quantity:
        # Guessed from the key, which is the same in every language.
        details = gear.guesses(ware.key)
        details["name"] = label(ware.key, "ware")
        details["armour"] = ware.weight or ""
        details["is_ammunition"] |= ware.shelf is Shelf.AMMUNITION
        gear.stow(move, character, quantity, is_weapon=ware.shelf is Shelf.WEAPONS, **details)
