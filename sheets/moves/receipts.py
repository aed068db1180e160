"""Receipts for what consequences cost: writing, settling and refunding them."""

from typing import Any

from django.db.models import QuerySet

from campaigns.journal.entries import Undone
from campaigns.journal.moves import Move
from campaigns.journal.trail import locate
from sheets.models import Character, Cost, Fate, Item, Protection, Receipt, Spell, Trauma
from sheets.moves.amounts import fitting

SPENDING = {
    (Character, "stress"): (Cost.STRESS, "character"),
    (Character, "fate"): (Cost.LIFE, "character"),
    (Protection, "spent"): (Cost.USES, "protection"),
    (Spell, "spent"): (Cost.SPELL, "spell"),
}
"""By the field that counts it: a cost that comes back by itself, and its receipts' link."""


def write(
    move: Move, character: Character, origin: int, cost: Cost, amount: int = 1, **row: Any
) -> None:
    """Note one payment for the consequence that began with `origin`."""
    if amount:
        move.create(Receipt, character=character, origin=origin, cost=cost, amount=amount, **row)


def spent(value: int | str) -> int:
    return int(value == Fate.DOOMED) if isinstance(value, str) else int(value)


def settle(move: Move, **_: Any) -> None:
    """Follow any move that rests, repairs or regains, so that no receipt exceeds what is spent."""
    if isinstance(move.facts, Undone):
        return  # it puts the receipts back as they were
    steps = [(*locate(key), before, after) for key, before, after in move.trail.steps]
    written = [pk for model, pk, *_values in steps if model is Receipt]
    for model, pk, before, after in steps:
        if not (before and after):
            continue
        for (counting, field), (cost, link) in SPENDING.items():
            if model is counting and field in after and spent(after[field]) < spent(before[field]):
                unsettled = Receipt.objects.filter(cost=cost, **{link: pk}).exclude(amount=0)
                cut_down(move, unsettled, spent(after[field]), written)


def cut_down(move: Move, receipts: QuerySet[Receipt], left: int, written: list[int]) -> None:
    """Settle the oldest receipts until the rest add up to no more than is left."""
    if receipts.filter(pk__in=written, amount__lt=0).exists():
        return  # a save ran the track out, and its own refund would bring the rest back
    is_clear = not left
    for receipt in receipts.order_by("-pk"):
        if receipt.pk not in written:
            move.update(receipt, amount=0 if is_clear else min(receipt.amount, left))
        left = max(0, left - max(0, receipt.amount))


def refund(move: Move, character: Character, origin: int, *costs: Cost) -> None:
    """Give back what is still owed of these costs, or of all, and delete their receipts."""
    owed = character.receipts.filter(origin=origin, cost__in=costs or Cost.values)
    for receipt in owed.order_by("-pk"):
        if receipt.amount:
            give_back(move, character, receipt)
        move.delete(receipt)


def give_back(move: Move, character: Character, receipt: Receipt) -> None:
    match receipt.cost:
        case Cost.STRESS:
            later = character.receipts.filter(cost=Cost.STRESS, pk__gt=receipt.pk)
            if receipt.amount > 0 and (
                ran_out := later.filter(amount__lt=0).order_by("pk").first()
            ):
                # It went with the rest of the track, so that has less to bring back.
                move.update(ran_out, amount=min(0, ran_out.amount + receipt.amount))
            else:
                move.update(character, stress=character.track.changed(-receipt.amount).marked)
        case Cost.TRAUMA:
            move.delete_all(list(Trauma.objects.filter(pk=receipt.trauma_id or 0)))
        case Cost.USES:
            for protection in Protection.objects.filter(pk=receipt.protection_id or 0):
                move.update(protection, spent=max(0, protection.spent - max(0, receipt.amount)))
        case Cost.SPELL:
            for spell in Spell.objects.filter(pk=receipt.spell_id or 0):
                move.update(spell, spent=False)
        case Cost.AMMUNITION:
            for item in Item.objects.filter(pk=receipt.item_id or 0):
                move.update(item, quantity=fitting(item.quantity + max(0, receipt.amount)))
        case Cost.LIFE:
            others = character.receipts.filter(cost=Cost.LIFE, amount__gt=0).exclude(pk=receipt.pk)
            if character.fate == Fate.DOOMED and not others.exists():
                move.update(character, fate=Fate.ALIVE)
