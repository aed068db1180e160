from django.db import models
from django.utils.translation import gettext_lazy as _

from campaigns.audience import Audience
from campaigns.fields import between
from campaigns.models import CampaignRow
from rules import foes
from rules.meetings import Surprise
from rules.words.labels import choices

FARTHEST = 9999


class Meeting(CampaignRow):
    """How the party came upon some foes, and how that ended. Whoever comes meanwhile joins it."""

    distance = models.IntegerField(
        _("Distance"), null=True, blank=True, validators=between(0, FARTHEST)
    )
    unit = models.CharField(
        _("Measured in"), max_length=10, choices=choices("length"), default="feet"
    )
    """B/X counts in feet underground, and in yards outdoors."""
    surprise = models.CharField(
        _("Surprise"), max_length=10, choices=choices("surprise"), default=Surprise.NEITHER.value
    )
    reaction = models.CharField(
        _("Reaction"), max_length=12, choices=choices("reaction"), blank=True
    )
    reaction_roll = models.IntegerField(null=True, blank=True, validators=between(2, 12))

    ending_origin = models.PositiveIntegerField(null=True)
    """The number of the entry that ended it."""
    rounds = models.PositiveIntegerField(default=0)
    """How many it had lasted by then."""

    audience = Audience(players=False, summed_up=True)
    editable = ("distance", "unit", "surprise", "reaction")
    is_read_by_moves = True

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(_("The meeting"))

    @classmethod
    def bears_on_moves(cls, field: str) -> bool:
        return field == "surprise"

    def claims(self, field: str) -> str:
        # An ending claims the whole row, so that no undo can bring a foe into an ended meeting.
        return self.key if field == "ending_origin" else super().claims(field)

    @property
    def is_as_rolled(self) -> bool:
        """Tell whether the reaction is still the one that the dice gave."""
        return bool(self.reaction_roll and foes.reaction(self.reaction_roll) == self.reaction)
