"""From what a GM types or pastes to a foe's fields."""

import re
from contextlib import suppress
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from foes import names
from foes.fields import ArmourClassField, CountField, HitDiceField
from foes.moves.roster import suggested
from foes.statblocks import Block
from foes.statblocks.grouping import SPELLS
from rules import notation
from rules.bx.monsters import Monster
from rules.notation import Mistake, Term
from rules.saves import CLASSIC_SAVES
from rules.words.labels import label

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
UNDEAD = re.compile(r"(?<!turn )(?<!turns )\b(?:undead|non[ -]mort[oaie])\b", re.IGNORECASE)


def count_and_name(line: str) -> tuple[str, str]:
    """ "6 goblins" is six of them, and "1d6 ghouls" is for the dice to say."""
    if found := COUNTED.fullmatch(line):
        return found[1], found[2]
    with suppress(Mistake):
        end = notation.parse_amount(line)[1]
        if not line[end : end + 1].strip():
            return line[:end], line[end:].strip()
    return "", line


def shipped(monster: Monster) -> dict[str, Any]:
    """One of B/X's monsters, as a foe's fields."""
    saves = zip(CLASSIC_SAVES, monster.saves, strict=True)
    return {
        **suggested(monster.hit_dice),
        **{f"{save}_save": number for save, number in saves},
        **traits(monster),
        "name": label(monster.kind, "monster"),
        "hd_modifier": monster.hd_modifier,
        "specials": monster.specials,
        "armour_class": monster.armour_class,
        "attacks": len(monster.damage),
        "morale": monster.morale,
        "immunities": label(monster.harmed_only_by, "immunity"),
    }


def traits(monster: Monster) -> dict[str, Any]:
    return {"undead": monster.undead, "special_attacks": " ".join(monster.special_attacks)}


def likely_traits(name: str, text: str) -> dict[str, Any]:
    """A module's ghoul paralyses as B/X's does, though its stat block does not say so."""
    for monster in names.in_bx(name):
        return traits(monster)
    return {"undead": bool(UNDEAD.search(text))}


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
        "armour_class": block.armour_class,
        **likely_traits(block.name, block.source),
        "attacks": 1 if block.attacks is None else min(block.attacks, 20),
        **{name: max(1, min(number, 20)) for name, number in saves.items()},
    }


def numbers(hit_dice: dict[str, Any] | None, save_as: str | None = None) -> dict[str, Any]:
    """With no hit dice given, one is assumed, as the empty field says."""
    hit_dice = hit_dice or {"hit_dice": 1.0}
    return suggested(hit_dice["hit_dice"], save_as) | hit_dice


class FoeForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=80)
    count = CountField()
    hit_dice = HitDiceField()
    armour_class = ArmourClassField()
    counted: list[Term] | None = None

    def clean_name(self) -> str:
        count, name = count_and_name(self.cleaned_data["name"])
        if not name:
            count, name = "", count
        self.counted = self.fields["count"].clean(count)
        return name[0].upper() + name[1:]

    def clean_count(self) -> list[Term]:
        return self.cleaned_data["count"] or self.counted or [Term(1)]
