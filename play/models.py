from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from rules import consequences, wounds
from rules.actions import Action
from rules.consequences import Ending
from rules.pages.labels import choices
from rules.saves import Needs, Save, Target
from sheets.models import Protection, SheetRow


class Consequence(SheetRow):
    origin = models.PositiveIntegerField()
    """The number of the entry that opened it."""
    harm = models.CharField(_("Consequence"), max_length=12, choices=choices("harm"))
    severity = models.CharField(_("Severity"), max_length=10, choices=choices("severity"))
    words = models.CharField(_("Consequence"), max_length=120, blank=True)
    hard = models.BooleanField(_("Hard"), default=True)
    save_with = models.CharField(
        _("Save"), max_length=10, choices=choices("save_or_action"), default=Save.WOUNDS.value
    )
    failed = models.JSONField(default=list)
    """The d20 of each save that has failed."""
    ending = models.CharField(
        max_length=10, choices=[(each.value, each.value) for each in Ending], blank=True
    )

    editable = ("harm", "severity", "words", "hard", "save_with")

    class Meta(SheetRow.Meta):
        indexes = [
            models.Index(fields=["character"], condition=Q(ending=""), name="still_open"),
            models.Index(fields=["campaign", "origin"], name="on_the_card"),
        ]

    def claims(self, field: str) -> str:
        # How it was settled rests on everything that was said and rolled before.
        return super().claims("state")

    @property
    def target(self) -> Target:
        if self.save_with in tuple(Action):
            return Target(getattr(self.character, self.save_with), Needs.UNDER)
        return Target(self.character.saves[Save(self.save_with)])

    @property
    def save_cost(self) -> int | None:
        return consequences.save_cost(hard=self.hard, failed=len(self.failed))

    @property
    def save_brings_trauma(self) -> bool:
        return self.character.track.runs_out(self.save_cost or 0)

    @property
    def protections(self) -> list[Protection]:
        """Those that could be spent on it."""
        return [each for each in self.character.protections.all() if each.left]

    @property
    def landing(self) -> wounds.Wound | None:
        """Where the wound would land. None is death."""
        return wounds.suffer(self.character.block, wounds.Severity(self.severity))
