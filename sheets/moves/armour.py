from django.utils.translation import gettext as _

from campaigns.journal.moves import Move
from campaigns.limits import check_room
from campaigns.refusals import Refusal
from rules.armour import USES, Weight
from sheets.entries.belongings import (
    ArmourChanged,
    ArmourCleared,
    ArmourMarked,
    ItemAdded,
    ItemRemoved,
)
from sheets.models import Character, Protection


def wear(move: Move, character: Character, weight: Weight) -> None:
    """A suit that comes off is carried, and keeps its damage."""
    suits = character.protections.exclude(weight="")
    if suits.filter(weight=weight, worn=True).exists():
        return
    for other in suits.filter(worn=True):
        move.update(other, worn=False)
    if suit := suits.filter(weight=weight).first():
        move.update(suit, worn=True)
    else:
        move.create(Protection, character=character, weight=weight, uses=USES[weight])
    move.record(ArmourChanged(who=character.name, weight=weight))


def acquire(move: Move, character: Character, weight: Weight) -> None:
    """Part of a larger move. A new suit is put on, unless a better one is worn."""
    worn = character.protections.exclude(weight="").filter(worn=True).first()
    if worn and USES[Weight(worn.weight)] > USES[weight]:
        move.create(Protection, character=character, weight=weight, uses=USES[weight], worn=False)
    else:
        wear(move, character, weight)


def take_off(move: Move, protection: Protection) -> None:
    if protection.weight and protection.worn:
        move.update(protection, worn=False)
        move.record(ArmourChanged(who=protection.character.name, weight=None))


def add_protection(move: Move, character: Character, name: str, uses: int) -> None:
    """With no uses, an immunity."""
    check_room(character.protections)
    protection = move.create(Protection, character=character, name=name, uses=uses)
    move.record(ItemAdded(**protection.caption()))


def remove(move: Move, protection: Protection) -> None:
    move.record(ItemRemoved(weight=protection.weight, **protection.caption()))
    move.delete(protection)


def use(move: Move, protection: Protection, uses: int = 1) -> None:
    """Part of a larger move."""
    if protection.left < uses:
        raise Refusal(_("%(name)s has no use left.") % {"name": protection})
    move.update(protection, spent=protection.spent + uses)


def mark(move: Move, protection: Protection) -> None:
    use(move, protection)
    move.record(ArmourMarked(left=protection.left, **protection.caption()))


def clear(move: Move, protection: Protection) -> None:
    if protection.spent:
        move.update(protection, spent=protection.spent - 1)
        move.record(ArmourCleared(left=protection.left, **protection.caption()))
