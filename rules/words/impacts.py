"""What a blow does to its foes, in the same words before the dice and after them."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from rules.foes import Impact


def impacts_in_words(impacts: Mapping[Impact, int], *, several: bool = False) -> str:
    """Word how many figures meet each impact. Only spells cover several, and ignore armour."""
    if several:
        counted = {Impact.FELLS: _("fells %(number)d"), Impact.WOUNDS: _("wounds %(number)d")}
        return ", ".join(
            words % {"number": impacts[each]} for each, words in counted.items() if each in impacts
        )
    single = {
        Impact.WEARS: _("wears down its guard"),
        Impact.BREAKS: _("breaks its guard"),
        Impact.BREAKS_AND_WOUNDS: _("breaks its guard and wounds it"),
        Impact.WOUNDS: _("wounds it"),
        Impact.FELLS: _("fells it"),
    }
    return next((words for each, words in single.items() if each in impacts), "")
