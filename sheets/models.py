from typing import Any, Self

from django.core.validators import MaxLengthValidator, MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaigns.models import CampaignRow, Member
from rules import actions, classes, wounds
from rules.actions import Action
from rules.bx.classes import CLASSES, NORMAL_HUMAN
from rules.classes import Calling
from rules.pages.labels import choices, label
from rules.saves import Save
from rules.stress import Track, boxes_at
from rules.wounds import Severity
from rules.wounds import Wound as WoundState

COINS = ("pp", "gp", "ep", "sp", "cp")
LARGEST_AMOUNT = 999_999_999


def between(low: int, high: int) -> list[Any]:
    return [MinValueValidator(low), MaxValueValidator(high)]


def score(name: Any) -> "models.IntegerField[int, int]":
    limits = between(actions.LOWEST_SCORE, actions.HIGHEST_SCORE)
    return models.IntegerField(name, default=actions.AVERAGE_SCORE, validators=limits)


def override(name: Any) -> "models.IntegerField[int | None, int | None]":
    return models.IntegerField(name, null=True, blank=True, validators=between(1, 20))


def amount(name: Any, default: int = 0) -> "models.IntegerField[int, int]":
    return models.PositiveIntegerField(name, default=default, validators=between(0, LARGEST_AMOUNT))


class Fate(models.TextChoices):
    ALIVE = "alive"
    DOOMED = "doomed"
    """A wound found no box. The app announces the death, and a person confirms it."""
    DEAD = "dead"


class Character(CampaignRow):
    owner = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="characters")
    name = models.CharField(_("Name"), max_length=60)
    classes = models.JSONField(default=list)
    """As in [{"class": "cleric", "level": 4}]. With none, a normal human."""
    martial = models.BooleanField(_("Martial"), default=False)
    swaps_left = models.PositiveIntegerField(null=True)
    """Set between rolling the scores and picking a class."""
    fate = models.CharField(max_length=10, choices=Fate, default=Fate.ALIVE)

    smash = score(_("Smash"))
    skirmish = score(_("Skirmish"))
    shoot = score(_("Shoot"))
    sneak = score(_("Sneak"))
    climb = score(_("Climb"))
    threaten = score(_("Threaten"))
    bargain = score(_("Bargain"))
    lore = score(_("Lore"))

    poison_save = override(_("Poison save"))
    petrify_save = override(_("Petrify save"))
    blast_save = override(_("Blast save"))
    wands_save = override(_("Wands save"))
    spells_save = override(_("Spells save"))
    wounds_save = override(_("Wounds save"))

    stress = models.PositiveIntegerField(default=0)
    stress_boxes = models.PositiveIntegerField(default=boxes_at(0))

    xp = amount(_("XP"))
    pp = amount(_("Platinum"))
    gp = amount(_("Gold"))
    ep = amount(_("Electrum"))
    sp = amount(_("Silver"))
    cp = amount(_("Copper"))
    notes = models.TextField(
        _("Notes"), blank=True, max_length=10_000, validators=[MaxLengthValidator(10_000)]
    )

    tallies = ("xp", *COINS)
    editable = ("name", "martial", "notes", *Action, *(f"{each}_save" for each in Save), *tallies)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(condition=Q(stress__lt=F("stress_boxes")), name="never_full")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.campaign_id, self.pk])

    def is_kept_by(self, member: Member) -> bool:
        return member.is_gm or self.owner_id == member.pk

    def claims(self, field: str) -> str:
        return super().claims({"stress_boxes": "stress", "fate": "wounds"}.get(field, field))

    def caption(self) -> dict[str, Any]:
        return {"who": self.name}

    @property
    def scores(self) -> dict[Action, int]:
        return {action: getattr(self, action) for action in Action}

    @property
    def strong_actions(self) -> list[Action]:
        return [action for action, score in self.scores.items() if score >= actions.STRONG_SCORE]

    @property
    def callings(self) -> list[Calling]:
        chosen = [Calling(CLASSES[each["class"]], each["level"]) for each in self.classes]
        return chosen or [Calling(NORMAL_HUMAN, 0)]

    @property
    def class_saves(self) -> dict[Save, int]:
        return classes.best_saves(self.callings)

    @property
    def saves(self) -> dict[Save, int]:
        return {
            save: getattr(self, f"{save}_save") or number
            for save, number in self.class_saves.items()
        }

    @property
    def save_overrides(self) -> list[tuple[Save, int, int | None]]:
        return [(save, n, getattr(self, f"{save}_save")) for save, n in self.class_saves.items()]

    @property
    def coins(self) -> dict[str, int]:
        return {coin: getattr(self, coin) for coin in COINS}

    @property
    def track(self) -> Track:
        return Track(self.stress_boxes, self.stress)

    @property
    def block(self) -> list[WoundState]:
        return [wound.state for wound in self.wounds.all()]

    @property
    def wound_rows(self) -> dict[Severity, list["Wound | None"]]:
        held = {wound.box: wound for wound in self.wounds.all()}
        return {
            severity: [held.get(box) for box, row in enumerate(wounds.BOXES) if row is severity]
            for severity in Severity
        }

    @property
    def is_dying(self) -> bool:
        return self.fate == Fate.ALIVE and wounds.is_dying(self.block)

    @property
    def armour(self) -> "Protection | None":
        return next((each for each in self.protections.all() if each.weight), None)


class SheetRow(CampaignRow):
    """A line on a character's sheet."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="%(class)ss")

    class Meta:
        abstract = True
        ordering = ["pk"]

    @classmethod
    def visible_to(cls, member: Member) -> models.QuerySet[Self]:
        return super().visible_to(member).select_related("character")

    def is_kept_by(self, member: Member) -> bool:
        return self.character.is_kept_by(member)

    def caption(self) -> dict[str, Any]:
        return self.character.caption()


class Wound(SheetRow):
    box = models.PositiveIntegerField()
    severity = models.CharField(max_length=10, choices=choices("severity"))
    treated = models.BooleanField(default=False)
    words = models.CharField(_("Wound"), max_length=120, blank=True)
    origin = models.PositiveIntegerField()
    """The number of the entry that brought it about."""

    editable = ("words",)

    class Meta:
        ordering = ["-box"]
        constraints = [
            models.UniqueConstraint(fields=["character", "box"], name="one_wound_a_box"),
            models.CheckConstraint(condition=Q(box__lt=len(wounds.BOXES)), name="five_boxes"),
        ]

    def __str__(self) -> str:
        return self.words or label(self.severity, "wound")

    def claims(self, field: str) -> str:
        # Where a wound lands depends on all the others.
        if field in ("box", "severity"):
            return self.character.claims("wounds")
        return super().claims(field)

    @property
    def state(self) -> WoundState:
        return WoundState(self.box, Severity(self.severity), self.treated)


class Trauma(SheetRow):
    source = models.CharField(max_length=20, choices=choices("trauma"))
    words = models.CharField(_("Trauma"), max_length=120, blank=True)
    origin = models.PositiveIntegerField()

    editable = ("words",)


class Protection(SheetRow):
    weight = models.CharField(max_length=10, choices=choices("armour"), blank=True)
    uses = models.PositiveIntegerField()
    spent = models.PositiveIntegerField(default=0)

    class Meta(SheetRow.Meta):
        constraints = [
            models.CheckConstraint(condition=Q(spent__lte=F("uses")), name="no_use_owed")
        ]

    def __str__(self) -> str:
        return label(self.weight, "armour")

    def claims(self, field: str) -> str:
        if field == "weight":
            return self.character.claims("armour")
        return super().claims("spent" if field == "uses" else field)

    @property
    def left(self) -> int:
        return self.uses - self.spent


class Item(SheetRow):
    name = models.CharField(_("Item"), max_length=80)
    description = models.CharField(_("Description"), max_length=400, blank=True)
    quantity = amount(_("Quantity"), default=1)
    is_weapon = models.BooleanField(_("Weapon"), default=False)

    tallies = ("quantity",)
    editable = ("name", "description", "is_weapon", *tallies)

    def caption(self) -> dict[str, Any]:
        return {**super().caption(), "what": self.name}
