"""Coins changing hands."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from campaigns.refusals import Refusal
from journal.moves import Move
from rules import treasure
from rules.pages.labels import label
from rules.treasure import Coins
from sheets.models import Character, Purse, Stash
from sheets.models.fields import LARGEST_AMOUNT


def fitting(amount: int) -> int:
    if amount > LARGEST_AMOUNT:
        raise Refusal(_("That would make more than %(limit)d.") % {"limit": LARGEST_AMOUNT})
    return amount


def fill(move: Move, purse: Purse, coins: Coins) -> None:
    """Part of a larger move: the purse now holds these."""
    for coin, number in coins.items():
        if number < 0:
            names = {"number": purse.coins[coin], "coin": label(coin, "coin")}
            raise Refusal(_("That is more than the %(number)d %(coin)s there is.") % names, coin)
    move.update(purse, **{coin: fitting(number) for coin, number in coins.items()})


def add(move: Move, purse: Purse, coins: Coins, times: int = 1) -> None:
    """Part of a larger move."""
    fill(move, purse, treasure.plus(purse.coins, coins, times))


def split(move: Move, characters: Sequence[Character]) -> None:
    """The stash's coins, evenly. What does not divide stays there."""
    stash = Stash.of(move.campaign)
    share = treasure.even_share(stash.coins, len(characters))
    if not share:
        raise Refusal(_("The stash has too few coins to go round."))
    add(move, stash, share, -len(characters))
    for character in characters:
        add(move, character, share)
    move.record("coins_split", names=[each.name for each in characters], coins=share)
