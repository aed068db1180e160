"""Telling the players an item's true name and worth."""

from django.utils.translation import gettext as _

from campaigns.refusals import Refusal
from journal.moves import Move
from sheets.entries.belongings import ItemRevealed
from sheets.models import Item
from sheets.moves.gear import appraise


def reveal(move: Move, item: Item) -> None:
    """Reveal every part of the item's stack. The GM's note stays a secret."""
    if not item.can_be_revealed:
        raise Refusal(_("It has no true name or worth to reveal. The GM’s note stays secret."))
    move.record(ItemRevealed(item.name, item.true_name, item.true_worth, note=""))
    for part in whole_stack(move, item):
        worth = part.worth
        move.update(
            part,
            name=part.true_name or part.name,
            worth=worth if part.true_worth is None else part.true_worth,
            true_name="",
            true_worth=None,
        )
        appraise(move, part, worth)


def whole_stack(move: Move, item: Item) -> list[Item]:
    """Find the lines with this truth that were split from one stack, or found under one name."""
    alike = Item.present(move.campaign).filter(true_name=item.true_name, true_worth=item.true_worth)
    others = list(alike.exclude(pk=item.pk))
    parts, links = [item], links_of(item)
    while joined := [each for each in others if links & links_of(each)]:
        others = [each for each in others if not links & links_of(each)]
        parts += joined
        links = links.union(*map(links_of, joined))
    return parts


def links_of(item: Item) -> set[int | tuple[int | None, str] | None]:
    return {item.stack_origin, (item.find_origin, item.name.casefold())} - {None}
