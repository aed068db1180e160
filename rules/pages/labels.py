"""The game's words, in the reader's language. Stored facts hold only their keys."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy as _in

LABELS: dict[str, Mapping[str, Any]] = {
    "action": {
        "smash": _("Smash"),
        "skirmish": _("Skirmish"),
        "shoot": _("Shoot"),
        "sneak": _("Sneak"),
        "climb": _("Climb"),
        "threaten": _("Threaten"),
        "bargain": _("Bargain"),
        "lore": _("Lore"),
    },
    "second_verb": {
        "smash": _("Lift"),
        "skirmish": _("Dodge"),
        "shoot": _("Throw"),
        "sneak": _("Manoeuvre"),
        "climb": _("Run"),
        "threaten": _("Impress"),
        "bargain": _("Miracles"),
        "lore": _in("action", "Spells"),
    },
    "save": {
        "poison": _("Poison"),
        "petrify": _("Petrify"),
        "blast": _("Blast"),
        "wands": _("Wands"),
        "spells": _("Spells"),
        "wounds": _("Wounds"),
    },
    "outcome": {"clean": _("Clean"), "mixed": _("Mixed"), "fail": _("Fail")},
    "effect": {
        "none": _in("effect", "None"),
        "partial": _in("effect", "Partial"),
        "normal": _in("effect", "Normal"),
        "extra": _in("effect", "Extra"),
    },
    "danger": {
        "minor": _in("consequence", "Minor"),
        "risky": _in("consequence", "Risky"),
        "grave": _in("consequence", "Grave"),
    },
    "push": {"effect": _("Raise effect"), "consequence": _("Lower consequence")},
    "severity": {
        "minor": _in("wound", "Minor"),
        "serious": _in("wound", "Serious"),
        "critical": _in("wound", "Critical"),
    },
    "wound": {
        "minor": _("Minor wound"),
        "serious": _("Serious wound"),
        "critical": _("Critical wound"),
    },
    "add_wound": {
        "minor": _("Add a minor wound"),
        "serious": _("Add a serious wound"),
        "critical": _("Add a critical wound"),
    },
    "harm": {"wound": _("A wound"), "story": _("Only story")},
    "trauma": {
        "stress": _("Minor trauma, from stress"),
        "serious_wound": _("Medium trauma, from a serious wound"),
        "critical_wound": _("Severe trauma, from a critical wound"),
        "other": _("Trauma"),
    },
    "armour": {
        "light": _("Light armour"),
        "medium": _("Medium armour"),
        "heavy": _("Heavy armour"),
    },
    "armour_example": {"light": _("Leather"), "medium": _("Chain mail"), "heavy": _("Plate mail")},
    "coin": {"pp": _("pp"), "gp": _("gp"), "ep": _("ep"), "sp": _("sp"), "cp": _("cp")},
    "class_hint": {
        "cleric": _("Miracles, turns undead"),
        "dwarf": _("Martial, strong saves"),
        "elf": _("Sword and spell"),
        "fighter": _("Martial, any armour"),
        "halfling": _("Hides, strong saves"),
        "magic-user": _("Arcane spells"),
        "thief": _("Locks, traps, shadows"),
    },
    "class": {
        "cleric": _("Cleric"),
        "dwarf": _("Dwarf"),
        "elf": _("Elf"),
        "fighter": _("Fighter"),
        "halfling": _("Halfling"),
        "magic-user": _("Magic-user"),
        "thief": _("Thief"),
        "normal-human": _("Normal human"),
    },
}
LABELS["save_or_action"] = {**LABELS["save"], **LABELS["action"]}


def label(key: str, group: str) -> str:
    """What a group does not know was written by a person, and stays as it is."""
    return str(LABELS[group].get(key, key))


def choices(group: str) -> list[tuple[str, Any]]:
    return list(LABELS[group].items())
