from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator
from django.db import models
from django.db.models import prefetch_related_objects
from django.utils.translation import gettext_lazy as _

from campaigns.accounts.models import new_token
from campaigns.audience import MEMBERS
from campaigns.common.text import listed
from campaigns.fields import long_text
from campaigns.limits import check_room
from campaigns.models import Campaign, CampaignRow
from rules.bx.classes import CLASSES, FIGHTER, NORMAL_HUMAN, SEVEN
from rules.classes import CharacterClass
from rules.skills import read_skills
from rules.words.labels import LABELS

MODELS = [(each.key, LABELS["class"][each.key]) for each in SEVEN]
CASTERS = [(key, name) for key, name in MODELS if CLASSES[key].tradition]


def check_skills(text: str) -> None:
    try:
        read_skills(text)
    except ValueError as error:
        message = _("Could not read “%(line)s”. Write “Track: 2 in 6” or “Disguise: 30, 40, 50%%”.")
        raise ValidationError(message, params={"line": str(error)[:60]}) from error


class HouseClass(CampaignRow):
    """A class from one of B/X's clones, built from parts of the seven."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="house_classes")
    code = models.CharField(max_length=32, default=new_token)
    """What sheets call it. Unlike a row's id, it holds on another server."""
    name = models.CharField(_("Class"), max_length=40)
    hit_die = models.IntegerField(
        _("Hit die"), choices=[(sides, f"d{sides}") for sides in (4, 6, 8, 10, 12)], default=6
    )
    martial = models.BooleanField(_("Martial"), default=False)
    saves_as = models.CharField(_("Saves as"), max_length=12, choices=MODELS, default=FIGHTER.key)
    xp_as = models.CharField(_("XP as"), max_length=12, choices=MODELS, default=FIGHTER.key)
    casts_as = models.CharField(_("Casts as"), max_length=12, choices=CASTERS, blank=True)
    turns_undead = models.BooleanField(_("Turns undead"), default=False)
    skills = models.TextField(
        _("Skills"),
        blank=True,
        max_length=2000,
        validators=[MaxLengthValidator(2000), check_skills],
    )
    languages = models.CharField(_("Other languages"), max_length=200, blank=True)
    traits = long_text(_("What the class can do"), 2000)

    audience = MEMBERS
    editable = (
        "name",
        "hit_die",
        "martial",
        "saves_as",
        "xp_as",
        "casts_as",
        "turns_undead",
        "skills",
        "languages",
        "traits",
    )

    class Meta:
        ordering = ["pk"]

    def check_list(self, fields: set[str]) -> None:
        if "campaign_id" in fields:
            check_room(self.campaign.house_classes, adding=0)

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> CharacterClass:
        caster = CLASSES[self.casts_as or NORMAL_HUMAN.key]
        return CharacterClass(
            self.code,
            hit_die=self.hit_die,
            xp=CLASSES[self.xp_as].xp,
            saves=CLASSES[self.saves_as].saves,
            martial=self.martial,
            tradition=caster.tradition,
            slots=caster.slots,
            skills=read_skills(self.skills),
            turns_undead=self.turns_undead,
            own_name=self.name,
            languages=listed(self.languages, ",;"),
            traits=listed(self.traits, "\n"),
        )


def known_classes(campaign: Campaign) -> dict[str, CharacterClass]:
    prefetch_related_objects([campaign], "house_classes")
    return CLASSES | {each.code: each.rules for each in campaign.house_classes.all()}


def known_class(campaign: Campaign, key: str) -> CharacterClass:
    return CLASSES.get(key) or known_classes(campaign).get(key, NORMAL_HUMAN)
