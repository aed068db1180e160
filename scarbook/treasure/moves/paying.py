"""Paying someone outside the party."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaigns.journal.moves import Move
from campaigns.refusals import Refusal
from rules import treasure
from rules.words.tags import counted_out
from scarbook.treasure.entries import Paid
from scarbook.treasure.moves import purses
from sheets.models import Character


@dataclass(frozen=True)
class Payment:
    price: dict[str, int]
    handed: dict[str, int]
    change: dict[str, int]

    @property
    def takes_other_coins(self) -> bool:
        return self.handed != self.price


def work_out(character: Character, amount: int, coin: str) -> Payment:
    """Find the coins that would change hands, or refuse if the whole purse is too little."""
    if missing := treasure.shortfall(character.coins, amount, coin):
        names = {"name": character.name, "coins": counted_out(treasure.as_change(missing))}
        raise Refusal(_("%(name)s is %(coins)s short.") % names, "amount")
    left = treasure.after_paying(character.coins, amount, coin)
    return Payment({coin: amount}, *treasure.exchange(character.coins, left))


def pay(move: Move, character: Character, payment: Payment, words: str) -> None:
    purses.add(move, character, treasure.plus(payment.change, payment.handed, -1))
    move.record(Paid(character.name, payment.price, payment.handed, payment.change, words))
