"""From what a GM types or pastes to a foe's fields."""

import re
from collections.abc import Iterable
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from foes.models import MOST_HIT_DICE, MOST_IN_A_GROUP, Foe
from foes.moves.roster import suggested
from foes.statblocks import Block
from foes.statblocks.grouping import SPELLS

OUR_SAVES = {
    "death": "poison",
    "paralysis": "petrify",
    "breath": "blast",
    "wands": "wands",
    "spells": "spells",
}
COUNTED = re.compile(r"(\d{1,4})\s*[x×]?\s+(\D.*)")
SPELL_LIST = re.compile(rf"\b{SPELLS}.*(?:\n[a-z].*)*")
LONGEST_SPELL_LIST = 500
HIT_DICE = re.compile(
    r"(?P<dice>\d{1,3}(?:\.\d{1,3})?)\s*(?P<modifier>[+-]\s*\d{1,2})?\s*(?P<stars>\**)"
)


class HitDiceField(forms.CharField):
    """As a module prints them: 2, 3+1, 4**, 1-1 or ½."""

    def __init__(self) -> None:
        super().__init__(label=_("HD"), max_length=20, required=False)

    def clean(self, value: Any) -> dict[str, Any] | None:
        text = super().clean(value).replace(",", ".").replace("–", "-")
        if not text:
            return None
        found = HIT_DICE.fullmatch(re.sub(r"^(½|1/2)", "0.5", text))
        if not found or float(found["dice"]) > MOST_HIT_DICE:
            message = _("Write hit dice as 2, 3+1 or ½, up to %(limit)d.")
            raise ValidationError(message, params={"limit": MOST_HIT_DICE})
        return {
            "hit_dice": float(found["dice"]),
            "hd_modifier": int((found["modifier"] or "0").replace(" ", "")),
            "specials": len(found["stars"]),
        }


def count_and_name(line: str) -> tuple[int, str]:
    """ "6 goblins" is six of them."""
    found = COUNTED.fullmatch(line)
    count, name = (int(found[1]), found[2]) if found else (1, line)
    return count, name[0].upper() + name[1:]


def namesake(name: str, among: Iterable[Foe]) -> Foe | None:
    """Goblins find Goblin, and so do Italian's plurals, which change the last letter."""

    def stem(text: str) -> list[str]:
        return [re.sub(r"(?<=...)(es|s|h?[aeio])$", "", word) for word in text.casefold().split()]

    alike = [foe for foe in among if stem(foe.name) == stem(name)]
    return max(alike, key=lambda foe: foe.name.casefold() == name.casefold(), default=None)


def stated(block: Block) -> dict[str, Any]:
    """What a stat block says, as a foe's fields."""
    saves = {f"{OUR_SAVES[name]}_save": number for name, number in (block.saves or {}).items()}
    if block.single_save and not saves:
        saves = {f"{save}_save": block.single_save for save in OUR_SAVES.values()}
    spells = SPELL_LIST.search(block.source)
    return {
        "source": block.source,
        "notes": " ".join(spells[0].split())[:LONGEST_SPELL_LIST] if spells else "",
        "morale": block.morale,
        "attacks": min(block.attacks or 1, 20),
        **{name: max(1, min(number, 20)) for name, number in saves.items()},
    }


def numbers(hit_dice: dict[str, Any] | None, save_as: str | None = None) -> dict[str, Any]:
    """With no hit dice given, one is assumed, as the empty field says."""
    hit_dice = hit_dice or {"hit_dice": 1.0}
    return suggested(hit_dice["hit_dice"], save_as) | hit_dice


class FoeForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=80)
    count = forms.IntegerField(
        label=_("How many"), min_value=1, max_value=MOST_IN_A_GROUP, required=False
    )
    hit_dice = HitDiceField()

    def clean_name(self) -> str:
        self.counted, name = count_and_name(self.cleaned_data["name"])
        self.fields["count"].run_validators(self.counted)
        return name

    def clean_count(self) -> int:
        return int(self.cleaned_data["count"] or getattr(self, "counted", 1))
