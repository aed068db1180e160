from django.utils.translation import gettext as _

from campaigns.refusals import Refusal
from journal.moves import Move
from rules.armour import USES, Weight
from sheets.models import Character, Protection


def wear(move: Move, character: Character, weight: Weight | None) -> None:
    armour = character.armour
    if (armour and armour.weight) == weight:
        return
    if armour:
        move.delete(armour)
    if weight:
        move.create(Protection, character=character, weight=weight, uses=USES[weight])
    move.record("armour", who=character.name, weight=weight)


def use(move: Move, protection: Protection) -> None:
    """Part of a larger move."""
    if not protection.left:
        raise Refusal(_("%(name)s has no use left.") % {"name": protection})
    move.update(protection, spent=protection.spent + 1)


def mark(move: Move, protection: Protection) -> None:
    use(move, protection)
    move.record("armour_marked", who=protection.character.name, left=protection.left)


def clear(move: Move, protection: Protection) -> None:
    if protection.spent:
        move.update(protection, spent=protection.spent - 1)
        move.record("armour_cleared", who=protection.character.name, left=protection.left)
