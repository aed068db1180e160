"""Foundry's spells as pages of a book and prepared slots."""

import re
from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from rules.bx.spells import SPELLS
from rules.classes import Calling
from rules.magic import Tradition
from scarbook.archive.foundry import italian
from scarbook.archive.foundry.nodes import Node, squeezed
from scarbook.archive.foundry.report import THEIR_SAVES, Report, items_of
from sheets.models import Spell

KEYS = {squeezed(name): key for key, theirs in italian.SPELLS.items() for name in (key, theirs)}
DIVINE_CASTERS = re.compile("cleric|chieric|druid|paladin|divin")
HIGHEST_SPELL_LEVEL = max(each.level for listed in SPELLS.values() for each in listed.values())
MOST_COPIES = 20
NUMBERED = re.compile(r"^[A-Z]{0,2} ?\d{1,2}\.\d{1,2}[a-zA-Z]?\.?\s+")
"""As in the Classic Fantasy compendium's "C1.1 Cure Light Wounds"."""


def read_spells(actor: Node, callings: Sequence[Calling], report: Report) -> list[dict[str, Any]]:
    traditions = [c.character_class.tradition for c in callings if c.character_class.tradition]
    book: dict[tuple[str, str], dict[str, Any]] = {}
    prepared, own = [], []
    for item in items_of(actor, "spell"):
        tradition, key = identify(item, traditions)
        formula = listed(tradition, key) if key else own_formula(item, tradition, report)
        if not key:
            own.append(item)
        # Clerics choose from the whole list, and need a page only for a spell of their own.
        if not key or tradition is Tradition.ARCANE:
            page = listed(tradition, SPELLS[tradition][key].reverses or key) if key else formula
            book[tradition, page["name"]] = page | {"in_book": True, "spent": False}
        # Foundry's "cast" counts the castings that are left.
        memorized, left = item.fields["memorized"].number or 0, item.fields["cast"].number
        left = memorized if left is None else left
        copies = report.between(item["name"].line[:60], max(memorized, left), 0, MOST_COPIES)
        prepared += [formula | {"in_book": False, "spent": n >= left} for n in range(copies)]
    report.note_all(_("Spells that are not on B/X’s lists"), own)
    return report.rows([*book.values(), *prepared])


def identify(item: Node, traditions: list[Tradition]) -> tuple[Tradition, str | None]:
    """The caster's own list comes first, since Foundry marks every new spell "Magic-User"."""
    name = NUMBERED.sub("", item["name"].line[:200])
    # As in "Light (Darkness)".
    key = KEYS.get(squeezed(name)) or KEYS.get(squeezed(name.partition("(")[0]))
    is_divine = DIVINE_CASTERS.search(squeezed(item.fields["class"].line))
    stated = Tradition.DIVINE if is_divine else Tradition.ARCANE
    likeliest = sorted(Tradition, key=lambda each: (each not in traditions, each is not stated))
    for tradition in likeliest:
        if key in SPELLS[tradition]:
            return tradition, key
    return likeliest[0], None


def listed(tradition: Tradition, key: str) -> dict[str, Any]:
    formula = SPELLS[tradition][key]
    return {
        "name": key,
        "tradition": tradition.value,
        "level": formula.level,
        "resisted_by": str(formula.save or ""),
        "heals": formula.heals,
    }


def own_formula(item: Node, tradition: Tradition, report: Report) -> dict[str, Any]:
    name = report.name(Spell, item["name"])
    return {
        "name": name,
        "tradition": tradition.value,
        "level": report.between(name, item.fields["lvl"].number or 1, 1, HIGHEST_SPELL_LEVEL),
        "resisted_by": str(THEIR_SAVES.get(item.fields["save"].line, "")),
        "heals": 0,
    }
