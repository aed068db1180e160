from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from campaigns.audience import MEMBERS
from rules import wounds
from rules.words import hurts, phrases
from rules.words.labels import choices, label
from rules.wounds import Severity, TraumaSource
from rules.wounds import Wound as WoundState
from sheets.models.character import SheetRow


class Wound(SheetRow):
    box = models.PositiveIntegerField()
    severity = models.CharField(max_length=10, choices=choices("severity"))
    treated = models.BooleanField(default=False)
    words = models.CharField(_("Wound"), max_length=120, blank=True)
    phrase = models.CharField(max_length=40, blank=True)
    """A key of `rules.words.hurts`, which stands in while there are no words."""
    cause = models.CharField(_("Cause"), max_length=120, blank=True)
    origin = models.PositiveIntegerField()
    """The number of the entry that brought it about."""

    audience = MEMBERS
    editable = ("words", "cause")

    class Meta:
        ordering = ["-box"]
        constraints = [
            models.UniqueConstraint(fields=["character", "box"], name="one_wound_a_box"),
            models.CheckConstraint(condition=Q(box__lt=len(wounds.BOXES)), name="five_boxes"),
        ]

    def __str__(self) -> str:
        return self.words or label(self.phrase, "hurt") or label(self.severity, "wound")

    @property
    def called(self) -> str:
        """Give its words or its phrase's key, for an entry to keep."""
        return self.words or self.phrase

    def shows_everywhere(self, fields: set[str]) -> bool:
        return self.severity == Severity.CRITICAL and "severity" in fields  # the bar counts them

    def claims(self, field: str) -> str:
        # Where a wound lands depends on all the others.
        if field in ("box", "severity", "treated"):
            return self.character.claims("wounds")
        return super().claims(field)

    @property
    def phrases(self) -> list[str]:
        """Offer others of its nature."""
        nature = hurts.NATURE_OF.get(self.phrase, hurts.Nature.BLOW)
        alike = (label(each, "hurt") for each in hurts.phrases_for(nature, Severity(self.severity)))
        others = tuple(each for each in alike if each != str(self))
        return phrases.offered(others, self.pk)[: len(others)]

    @property
    def takes_first_aid(self) -> bool:
        return self.severity != Severity.MINOR and not self.treated

    @property
    def state(self) -> WoundState:
        return WoundState(self.box, Severity(self.severity), self.treated)


class Trauma(SheetRow):
    source = models.CharField(max_length=20, choices=choices("trauma"))
    words = models.CharField(_("Trauma"), max_length=120, blank=True)
    cause = models.CharField(max_length=120, blank=True)
    """The words of the wound that left it."""
    origin = models.PositiveIntegerField()
    wound_origin = models.PositiveIntegerField(null=True, blank=True)
    """The entry that brought that wound about."""

    audience = MEMBERS
    editable = ("words",)

    @property
    def phrases(self) -> list[str]:
        return [] if self.words else phrases.offered(phrases.TRAUMAS.get(self.source, ()), self.pk)

    @property
    def is_offered(self) -> bool:
        """A mended wound's trauma is the GM's choice: naming it makes it real."""
        from_wound = self.source in (TraumaSource.SERIOUS_WOUND, TraumaSource.CRITICAL_WOUND)
        return from_wound and not self.words
