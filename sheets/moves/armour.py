from django.utils.translation import gettext as _

from campaigns.limits import check_room
from campaigns.refusals import Refusal
from journal.moves import Move
from rules.armour import USES, Weight
from sheets.models import Character, Protection


def wear(move: Move, character: Character, weight: Weight) -> None:
    """Put on other armour. The one that the character has is put back on, with its damage."""
    armour = character.armour
    if armour and armour.weight == weight:
        set_worn(move, armour, worn=True)
        return
    if armour:
        move.delete(armour)
    move.create(Protection, character=character, weight=weight, uses=USES[weight])
    move.record("armour", who=character.name, weight=weight)


def set_worn(move: Move, protection: Protection, *, worn: bool) -> None:
    if protection.worn != worn:
        move.update(protection, worn=worn)
        move.record("armour_worn", worn=worn, **protection.caption())


def add_protection(move: Move, character: Character, name: str, uses: int) -> None:
    """With no uses, an immunity."""
    check_room(character.protections)
    protection = move.create(Protection, character=character, name=name, uses=uses)
    move.record("item_added", **protection.caption())


def remove(move: Move, protection: Protection) -> None:
    move.record("armour" if protection.weight else "item_removed", **protection.caption())
    move.delete(protection)


def use(move: Move, protection: Protection, uses: int = 1) -> None:
    """Part of a larger move."""
    if protection.left < uses:
        raise Refusal(_("%(name)s has no use left.") % {"name": protection})
    move.update(protection, spent=protection.spent + uses)


def mark(move: Move, protection: Protection) -> None:
    use(move, protection)
    move.record("armour_marked", left=protection.left, **protection.caption())


def clear(move: Move, protection: Protection) -> None:
    if protection.spent:
        move.update(protection, spent=protection.spent - 1)
        move.record("armour_cleared", left=protection.left, **protection.caption())
