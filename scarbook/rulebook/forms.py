from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.common.forms import NumberField
from rules.actions import HIGHEST_SCORE, LOWEST_SCORE
from rules.rolls import D20, Opposition

THRESHOLDS = range(LOWEST_SCORE - 1, HIGHEST_SCORE + 2)
"""A weapon can move a score by one, either way."""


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
