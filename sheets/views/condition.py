"""Stress, wounds and traumas: the boxes at the top of the sheet."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from campaigns.access import TableRequest, shows
from campaigns.accounts.access import Policy
from campaigns.common.forms import EnumField, Words
from campaigns.journal.door import moves, nothing_more
from campaigns.journal.models import Entry
from campaigns.journal.moves import Move
from campaigns.journal.seen import as_seen
from campaigns.refusals import cleaned
from rules.wounds import Severity, TraumaSource
from sheets.models import Character, Trauma, Wound
from sheets.moves import stress, wounds


class WoundForm(forms.Form):
    severity = EnumField(Severity, label=_("Wound"))
    words = Words(label=_("Wound"))


class TraumaForm(forms.Form):
    words = Words(label=_("Trauma"))


@shows(Policy.KEEPER, Character)
def condition(request: TableRequest, character: Character) -> HttpResponse:
    return render(request, "sheets/condition_tray.html", {"character": character})


@moves(Policy.KEEPER, Character)
def mark_stress(request: TableRequest, move: Move, character: Character) -> None:
    # Running out refills the track, and may leave it looking as it did.
    as_seen(request, marked=character.stress, traumas=len(character.lines["traumas"]))
    stress.mark(move, character)


@moves(Policy.KEEPER, Character)
def clear_stress(request: TableRequest, move: Move, character: Character) -> None:
    as_seen(request, marked=character.stress)
    stress.clear(move, character)


@shows(Policy.KEEPER, Wound)
def wound_tray(request: TableRequest, wound: Wound) -> HttpResponse:
    return render(request, "sheets/wound_tray.html", {"wound": wound})


def ask_for_words(request: TableRequest, entry: Entry) -> HttpResponse:
    wound = Wound.visible_to(request.member).filter(origin=entry.number).first()
    if wound is None or not request.htmx:
        return nothing_more(request, entry)
    return render(request, "sheets/wound_tray.html", {"wound": wound})


@moves(Policy.KEEPER, Character, answer=ask_for_words)
def add_wound(request: TableRequest, move: Move, character: Character) -> None:
    given = cleaned(WoundForm(request.POST))
    as_seen(request, marked=character.boxes_passed(given["severity"]))
    wounds.wound(move, character, **given)


@moves(Policy.KEEPER, Wound)
def erase_wound(request: TableRequest, move: Move, wound: Wound) -> None:
    wounds.erase(move, wound)


@shows(Policy.KEEPER, Character)
def traumas_tray(request: TableRequest, character: Character) -> HttpResponse:
    return render(request, "sheets/traumas_tray.html", {"character": character})


@moves(Policy.KEEPER, Character)
def add_trauma(request: TableRequest, move: Move, character: Character) -> None:
    wounds.add_trauma(move, character, TraumaSource.OTHER, **cleaned(TraumaForm(request.POST)))


@moves(Policy.GM, Trauma)
def remove_trauma(request: TableRequest, move: Move, trauma: Trauma) -> None:
    wounds.remove_trauma(move, trauma)
