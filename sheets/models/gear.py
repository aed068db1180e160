from typing import Any, Self

from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from campaigns.audience import MEMBERS
from campaigns.limits import check_room
from campaigns.models import Campaign, CampaignRow, Member
from rules.actions import Action
from rules.words.labels import choices, label
from sheets.models.character import Character, SheetRow
from sheets.models.fields import amount


class Protection(SheetRow):
    """Armour, which has a weight; a named protection; or an immunity, which has no uses."""

    weight = models.CharField(max_length=10, choices=choices("armour"), blank=True)
    name = models.CharField(_("Protection"), max_length=60, blank=True)
    uses = models.PositiveIntegerField()
    spent = models.PositiveIntegerField(default=0)
    worn = models.BooleanField(default=True)

    audience = MEMBERS

    class Meta(SheetRow.Meta):
        constraints = [
            models.CheckConstraint(condition=Q(spent__lte=F("uses")), name="no_use_owed")
        ]

    def __str__(self) -> str:
        return self.name or label(self.weight, "armour")

    def claims(self, field: str) -> str:
        if field in ("weight", "worn") and self.weight:
            return self.character.claims("armour")
        return super().claims(field)

    def caption(self) -> dict[str, Any]:
        return {**super().caption(), "what": self.name}

    @property
    def left(self) -> int:
        return self.uses - self.spent


class Item(CampaignRow):
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="items")
    """None in the stash."""
    name = models.CharField(_("Item"), max_length=80)
    description = models.CharField(_("Description"), max_length=400, blank=True)
    quantity = amount(_("Quantity"), default=1)
    worth = amount(_("Worth in gp, each"))
    is_weapon = models.BooleanField(_("Weapon"), default=False)
    action = models.CharField(
        _("Action"), max_length=10, choices=choices("action"), default=Action.SKIRMISH.value
    )
    """What rolling from the weapon presets."""
    is_ammunition = models.BooleanField(_("Shot or thrown"), default=False)
    find_origin = models.PositiveIntegerField(null=True, blank=True)
    """The entry of the find that brought it. Only treasure earns XP when it is appraised."""
    counted_worth = amount("counted worth")
    """The worth of each that has earned its XP."""

    audience = MEMBERS
    tallies = ("quantity",)
    editable = ("name", "description", "worth", "is_weapon", "action", "is_ammunition", *tallies)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def present(cls, campaign: Campaign) -> models.QuerySet[Self]:
        return super().present(campaign).filter(character__deleted=None).select_related("character")

    def is_kept_by(self, member: Member) -> bool:
        return self.character is None or self.character.is_kept_by(member)

    def caption(self) -> dict[str, Any]:
        return {
            **(self.character.caption() if self.character else {"stash": True}),
            "what": self.name,
        }

    def check_list(self, fields: set[str]) -> None:
        if "character_id" in fields:
            held = Item.objects.filter(campaign=self.campaign_id, character=self.character_id)
            check_room(held, adding=0)
