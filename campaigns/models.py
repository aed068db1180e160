from datetime import timedelta
from typing import Any, ClassVar, Self

from django.core.validators import MaxValueValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import OneTimeLink, Person, new_token
from campaigns.limits import check_room

KEPT_AFTER_DELETION = timedelta(days=30)


class Row(models.Model):
    """Something that a move can change, and undo can put back."""

    editable: ClassVar[tuple[str, ...]] = ()
    """The fields that are changed in place, one at a time."""

    tallies: ClassVar[tuple[str, ...]] = ()
    """Editable amounts: when two devices change one, both changes count."""

    on_every_page: ClassVar[bool] = False
    """A change to it redraws open pages whole."""

    gm_fields: ClassVar[tuple[str, ...]] = ()
    """Fields that no player ever sees, on a row that they may."""

    has_history: ClassVar[bool] = False
    """The log is indexed by it."""

    class Meta:
        abstract = True

    @property
    def is_secret(self) -> bool:
        """Whether players are unaware of it, so that changing it need not wake their pages."""
        return False

    def shows_everywhere(self, fields: set[str]) -> bool:
        return self.on_every_page

    def unseats(self, fields: set[str]) -> bool:
        """Whether changing these may change who can listen to the campaign, or as what."""
        return False

    def is_secret_field(self, name: str) -> bool:
        """Whether only GMs may edit it, and learn of the edit."""
        return name in self.gm_fields

    @property
    def stamp(self) -> Any:
        """All that its HTML is made from: see `journal.fragments`."""
        values = vars(self)
        return [values.get(field.attname) for field in self._meta.concrete_fields]

    @property
    def key(self) -> str:
        return f"{self._meta.label_lower}:{self.pk}"

    @classmethod
    def visible_to(cls, member: "Member") -> models.QuerySet[Self]:
        """Secrets are left out here, so that no template has to."""
        rows = cls._default_manager.filter(campaign=member.campaign_id)
        return rows if member.is_gm or not cls.gm_fields else rows.defer(*cls.gm_fields)

    def is_kept_by(self, member: "Member") -> bool:
        return member.is_gm

    def check_list(self, fields: set[str]) -> None:
        """Refuse if setting these has put it in a list that is now too long. Undo asks."""

    def claims(self, field: str) -> str:
        """What a change to this field lays claim to. Undo stops at a later claim on the same."""
        return f"{self.key}:{field}"

    def caption(self) -> dict[str, Any]:
        """The facts that name this row in the log."""
        return {"what": str(self)}


class Campaign(Row):
    name = models.CharField(_("campaign name"), max_length=80)
    invite = models.CharField(max_length=32, unique=True, default=new_token)
    screen = models.CharField(max_length=32, unique=True, null=True, blank=True)
    """The token of the table screen's link, while there is one."""
    is_demo = models.BooleanField(default=False)
    deleted = models.DateTimeField(null=True, blank=True)
    at = models.PositiveIntegerField(default=0)
    """The number of its latest log entry."""

    day = models.PositiveIntegerField(_("Day"), default=1, validators=[MaxValueValidator(999_999)])
    round = models.PositiveIntegerField(default=1)
    round_from = models.PositiveIntegerField(default=0)
    """The entry that began this round. Who has acted is read from the log after it."""

    roll_for_spells = models.BooleanField(_("Roll for spells that allow a save"), default=True)
    weapon_penalty = models.BooleanField(
        _("Non-martial classes have -1 with a weapon"), default=False
    )
    save_on_exact = models.BooleanField(_("A save succeeds on its exact number"), default=True)

    editable = ("name", "day", "roll_for_spells", "weapon_penalty", "save_on_exact")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("party", args=[self.pk])

    def shows_everywhere(self, fields: set[str]) -> bool:
        return not fields <= {"round", "round_from"}

    def unseats(self, fields: set[str]) -> bool:
        return bool(fields & {"deleted", "screen"})

    @property
    def house_rules(self) -> tuple[bool, ...]:
        return self.roll_for_spells, self.weapon_penalty, self.save_on_exact

    @property
    def campaign_id(self) -> int:
        return self.pk

    @classmethod
    def visible_to(cls, member: "Member") -> models.QuerySet[Any]:
        return cls._default_manager.filter(pk=member.campaign_id)


class CampaignRow(Row):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")

    class Meta:
        abstract = True


class Member(CampaignRow):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    person = models.ForeignKey(Person, models.PROTECT, related_name="memberships")
    is_gm = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)
    """The row stays, so that the log keeps its author and the removal can be undone."""
    shut_out = models.BooleanField(default=False, db_default=False)
    """Their seat moved to another phone, so no invite lets this account back in."""
    real_dice = models.BooleanField(_("Rolls real dice"), default=False)

    editable = ("real_dice",)
    on_every_page = True

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "person"], name="join_once")]

    def __str__(self) -> str:
        return self.person.name

    @classmethod
    def onlooker(cls, token: str) -> Self | None:
        """The table screen with this link: a player who is never saved, and has no person."""
        campaign = Campaign.objects.filter(screen=token, deleted=None).first()
        return cls(campaign=campaign) if campaign else None

    @classmethod
    def visible_to(cls, member: "Member") -> models.QuerySet[Self]:
        return super().visible_to(member).filter(removed=False).select_related("person")

    def is_kept_by(self, member: "Member") -> bool:
        return member.is_gm or member.pk == self.pk

    def unseats(self, fields: set[str]) -> bool:
        return True

    def check_list(self, fields: set[str]) -> None:
        if "removed" in fields and not self.removed:
            check_room(self.campaign.members.filter(removed=False), adding=0)

    def claims(self, field: str) -> str:
        # One claim for all roles: undoing out of order could leave a campaign with no GM.
        if field == "is_gm":
            return f"{self.campaign.key}:gms"
        return super().claims(field)


class SeatLink(OneTimeLink):
    """For a lost phone: it moves a seat to whoever opens it, and signs nobody in as its person."""

    LASTS = timedelta(hours=1)

    route = "seat-link"

    seat = models.ForeignKey(Member, models.CASCADE, related_name="+")
    gm = models.ForeignKey(Member, models.CASCADE, related_name="+")

    @property
    def stands(self) -> bool:
        return self.gm.is_gm and not (self.seat.removed or self.seat.campaign.deleted)
