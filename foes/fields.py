"""A foe's numbers, typed as a module prints them."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from foes.models import MOST_HIT_DICE, MOST_IN_A_GROUP
from foes.statblocks import values
from rules import notation
from rules.notation import Mistake, Term

HIT_DICE = re.compile(
    r"(?P<dice>\d{1,3}(?:\.\d{1,3})?)\s*(?P<modifier>[+-]\s*\d{1,2})?\s*(?P<stars>\**)"
)


class HitDiceField(forms.CharField):
    """2, 3+1, 4**, 1-1 or ½."""

    def __init__(self, *, required: bool = False) -> None:
        super().__init__(label=_("HD"), max_length=20, required=required)

    def clean(self, value: Any) -> dict[str, Any] | None:
        text = re.sub("[–−]", "-", super().clean(value).replace(",", "."))
        if not text:
            return None
        found = HIT_DICE.fullmatch(re.sub(r"^(½|1/2|\.5)", "0.5", text))
        if not found or float(found["dice"]) > MOST_HIT_DICE:
            message = _("Write hit dice as 2, 3+1 or ½, up to %(limit)d.")
            raise ValidationError(message, params={"limit": MOST_HIT_DICE})
        return {
            "hit_dice": float(found["dice"]),
            "hd_modifier": int("".join((found["modifier"] or "0").split())),
            "specials": len(found["stars"]),
        }


class ArmourClassField(forms.CharField):
    """5, -1, 14 or 5 [14]. It comes out descending."""

    def __init__(self) -> None:
        super().__init__(label=_("AC"), max_length=20, required=False)

    def clean(self, value: Any) -> int | None:
        if not (text := re.sub("[–−]", "-", super().clean(value))):
            return None
        if not (found := values.armour_class(text)):
            raise ValidationError(_("Write an armour class as 5, -1 or 5 [14]."))
        return found.descending


class CountField(forms.CharField):
    """6, 1d6 or 2-8. The dice are for the move to roll."""

    def __init__(self) -> None:
        super().__init__(label=_("How many"), max_length=80, required=False)

    def clean(self, value: Any) -> list[Term] | None:
        if not (text := super().clean(value)):
            return None
        try:
            terms, end = notation.parse_amount(text)
        except Mistake:
            terms, end = [], 0
        if end < len(text) or not 1 <= notation.highest(terms) <= MOST_IN_A_GROUP:
            message = _("Write a number or dice, as in 6 or 2d4, for %(limit)d foes at most.")
            raise ValidationError(message, params={"limit": MOST_IN_A_GROUP})
        return terms


class HitDiceForm(forms.Form):
    value = HitDiceField(required=True)


class ArmourClassForm(forms.Form):
    value = ArmourClassField()
