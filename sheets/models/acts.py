"""What a character has done and paid, as the game must remember it."""

from typing import Self

from django.db import models

from campaigns.audience import MEMBERS
from campaigns.fields import loose_link
from campaigns.models import Campaign, CampaignRow
from rules.stakes import Stakes
from rules.words.labels import choices
from sheets.models.character import Character
from sheets.models.gear import Item, Protection
from sheets.models.spells import Spell
from sheets.models.wounds import Trauma


class Deed(CampaignRow):
    character = models.ForeignKey(Character, models.CASCADE, related_name="%(class)ss")
    origin = models.PositiveIntegerField()
    """The number of the entry that it began with."""

    audience = MEMBERS

    class Meta:
        abstract = True


class Act(Deed):
    """A character's act for a round. A roll's also holds what putting it right starts from."""

    spell = loose_link(Spell)
    item = loose_link(Item)
    effect = models.CharField(max_length=10, choices=choices("effect"), blank=True)
    danger = models.CharField(max_length=10, choices=choices("danger"), blank=True)
    """The stakes that a person set, as opposed to those that a foe's numbers suggested."""

    class Meta:
        indexes = [models.Index(fields=["campaign", "origin"], name="acts_in_order")]

    @classmethod
    def in_round(cls, campaign: Campaign) -> models.QuerySet[Self]:
        return cls.present(campaign).filter(origin__gt=campaign.round_from)

    @property
    def by_hand(self) -> Stakes:
        return Stakes.named(self.effect, self.danger)


class FailedSave(Deed):
    """A save with no consequence behind it, until it is rolled again."""

    which = models.CharField(max_length=10, choices=choices("save"))


class Cost(models.TextChoices):
    STRESS = "stress"
    TRAUMA = "trauma"
    USES = "uses"
    SPELL = "spell"
    AMMUNITION = "ammunition"
    LIFE = "life"


class Receipt(Deed):
    """One cost of a consequence, for a correction to refund."""

    cost = models.CharField(max_length=10, choices=Cost)
    amount = models.IntegerField(default=1)
    """What has not come back some other way. Stress that ran out may have fallen, and so is
    below zero. A settled receipt stays, at zero, so that a correction depends on its settling."""
    trauma = loose_link(Trauma)
    protection = loose_link(Protection)
    spell = loose_link(Spell)
    item = loose_link(Item)
