from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from campaigns.access import TableRequest, shows
from campaigns.accounts.access import Policy
from campaigns.common.forms import EnumField
from campaigns.journal.door import moves
from campaigns.journal.moves import Move
from campaigns.refusals import cleaned
from rules.bx.spells import SPELLS
from rules.magic import HIGHEST_SPELL_LEVEL, Tradition
from rules.words.labels import choices
from sheets.models import Character, Spell
from sheets.moves import spells


class ListedForm(forms.Form):
    name = forms.CharField(label=_("Spell"), max_length=60)
    tradition = EnumField(Tradition, label=_("Spell"))


class OwnForm(ListedForm):
    level = forms.IntegerField(label=_("Level"), min_value=1, max_value=HIGHEST_SPELL_LEVEL)
    resisted_by = forms.ChoiceField(label=_("Save"), choices=choices("save"), required=False)
    heals = forms.IntegerField(label=_("Heals"), min_value=0, max_value=3)


def shelves(character: Character) -> list[dict[str, Any]]:
    """For each tradition and spell level: the slots, what fills them, and what could."""
    slots, held = character.slots, list(character.spells.all())
    shelves = []
    for tradition, level in sorted({*slots, *((Tradition(s.tradition), s.level) for s in held)}):
        here = [spell for spell in held if (spell.tradition, spell.level) == (tradition, level)]
        book = [spell for spell in here if spell.in_book]
        written = [spell.name for spell in book]
        listed = [each for each in SPELLS[tradition].values() if each.level == level]
        known = [
            each.key
            for each in listed
            if tradition is Tradition.DIVINE or (each.reverses or each.key) in written
        ]
        shelves.append(
            {
                "tradition": tradition,
                "level": level,
                "slots": slots.get((tradition, level), 0),
                "prepared": [spell for spell in here if not spell.in_book],
                "book": book,
                "listed": {each.key for each in listed},
                "known": known + [name for name in written if name not in known],
                "unknown": [each for each in listed if each.key not in known],
            }
        )
    return shelves


@shows(Policy.KEEPER, Character)
def prepare_tray(request: TableRequest, character: Character) -> HttpResponse:
    template = "sheets/book_tray.html" if "book" in request.GET else "sheets/prepare_tray.html"
    return render(request, template, {"character": character, "shelves": shelves(character)})


@moves(Policy.KEEPER, Character)
def prepare(request: TableRequest, move: Move, character: Character) -> None:
    formula = spells.formula_of(character, **cleaned(ListedForm(request.POST)))
    spells.prepare(move, character, formula)


@moves(Policy.KEEPER, Character)
def write_in_book(request: TableRequest, move: Move, character: Character) -> None:
    formula = spells.formula_of(character, **cleaned(ListedForm(request.POST)))
    spells.write_in_book(move, character, formula)


@moves(Policy.KEEPER, Character)
def prepare_own(request: TableRequest, move: Move, character: Character) -> None:
    spells.prepare(move, character, cleaned(OwnForm(request.POST)))


@moves(Policy.KEEPER, Spell)
def remove(request: TableRequest, move: Move, spell: Spell) -> None:
    spells.remove(move, spell)


@moves(Policy.KEEPER, Spell)
def regain(request: TableRequest, move: Move, spell: Spell) -> None:
    spells.regain(move, spell)
