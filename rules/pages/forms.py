import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rules.actions import HIGHEST_SCORE, LOWEST_SCORE
from rules.rolls import D20, Opposition

THRESHOLDS = range(LOWEST_SCORE - 1, HIGHEST_SCORE + 2)
"""A weapon can move a score by one, either way."""

GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([.,\s])\d{3}(?:\1\d{3})*")


def ungrouped(typed: str) -> str:
    """Pages and modules write 1,000 or 1.000, and Django would read the second as one."""
    typed = typed.strip()
    match = GROUPED.fullmatch(typed)
    return typed.replace(match[1], "") if match else typed


class NumberField(forms.IntegerField):
    """A text box, because a number box would drop the mistyped text that it is handed back."""

    widget = forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"})

    def __init__(self, allowed: range, **kwargs: Any) -> None:
        super().__init__(min_value=allowed[0], max_value=allowed[-1], **kwargs)
        self.allowed = allowed

    def clean(self, value: Any) -> Any:
        try:
            return super().clean(ungrouped(value) if isinstance(value, str) else value)
        except forms.ValidationError as error:
            raise forms.ValidationError(
                _("Enter a whole number from %(lowest)s to %(highest)s."),
                params={"lowest": self.allowed[0], "highest": self.allowed[-1]},
            ) from error


class OddsForm(forms.Form):
    score = NumberField(THRESHOLDS, label=_("Your score"))
    against = NumberField(D20, label=_("Opposing score"), required=False)
    save = NumberField(D20, label=_("Opposing save"), required=False)

    def clean(self) -> None:
        if self.cleaned_data.get("against") and self.cleaned_data.get("save"):
            self.add_error("save", _("Give an opposing score or an opposing save, not both."))

    @property
    def opposition(self) -> Opposition | None:
        if save := self.cleaned_data["save"]:
            return Opposition(save, is_save=True)
        if against := self.cleaned_data["against"]:
            return Opposition(against)
        return None
