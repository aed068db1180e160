"""The spell book, and preparing spells."""

from typing import Any

from django.utils.translation import gettext as _

from campaigns.journal.moves import Move
from campaigns.limits import check_room
from campaigns.refusals import NotOnOffer, Refusal
from rules.bx.spells import SPELLS
from rules.magic import Tradition
from sheets.entries.belongings import SpellPrepared, SpellRegained, SpellRemoved, SpellWritten
from sheets.models import Character, Spell

FORMULA = ("name", "tradition", "level", "resisted_by", "heals")


def formula_of(character: Character, tradition: Tradition, name: str) -> dict[str, Any]:
    """A spell from B/X's list, or one of the character's own from their book."""
    if listed := SPELLS[tradition].get(name):
        values = (name, tradition, listed.level, listed.save or "", listed.heals)
        return dict(zip(FORMULA, values, strict=True))
    own = character.spells.filter(in_book=True, tradition=tradition, name=name)
    if formula := own.values(*FORMULA).first():
        return dict(formula)
    raise NotOnOffer


def write_in_book(move: Move, character: Character, formula: dict[str, Any]) -> None:
    """A page of the book serves for both forms of a reversible spell."""
    tradition = Tradition(formula["tradition"])
    listed = SPELLS[tradition].get(formula["name"])
    if listed and listed.reverses:
        formula = formula_of(character, tradition, listed.reverses)
    if not character.spells.filter(in_book=True, tradition=tradition, name=formula["name"]):
        check_room(character.spells)
        page = move.create(Spell, character=character, in_book=True, **formula)
        move.jot(SpellWritten(**page.caption()))


def prepare(move: Move, character: Character, formula: dict[str, Any]) -> None:
    """More spells than slots is the table's call: the sheet only points it out."""
    if formula["name"] not in SPELLS[Tradition.DIVINE] or formula["tradition"] != Tradition.DIVINE:
        write_in_book(move, character, formula)
    check_room(character.spells)
    spell = move.create(Spell, character=character, **formula)
    move.jot(SpellPrepared(**spell.caption()))


def remove(move: Move, spell: Spell) -> None:
    move.jot(SpellRemoved(in_book=spell.in_book, **spell.caption()))
    move.delete(spell)


def check_ready(spell: Spell) -> None:
    if spell.spent or spell.in_book:
        raise Refusal(_("%(spell)s is spent, or not prepared.") % {"spell": spell})


def regain(move: Move, spell: Spell) -> None:
    if spell.spent:
        move.update(spell, spent=False)
        move.record(SpellRegained(**spell.caption()))
