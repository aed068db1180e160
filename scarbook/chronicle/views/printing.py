"""Pages for paper. The browser lays them out, so no word is ever cut."""

from typing import Any

from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns.access import TableRequest, shows
from campaigns.accounts.access import Policy, anyone
from rules import stress
from rules.actions import Action
from rules.bx.classes import SEVEN
from rules.saves import Save
from scarbook.chronicle import printouts
from scarbook.rulebook.figures import for_rules_page
from sheets.models import Character
from sheets.models.purse import COINS

SPARE_LINES = range(28)  # enough for an empty column; print.css shows as many as there is room for
BLANK_BOXES = stress.boxes_at(max(len(each.xp) for each in SEVEN))


def laid_out(character: Character | None, **numbers: Any) -> dict[str, Any]:
    return numbers | {
        "character": character,
        "columns": [(each, printouts.is_crowded(each)) for each in printouts.columns(character)],
        "notes": printouts.notes(character),
    }


def filled_in(characters: list[Character]) -> list[dict[str, Any]]:
    prefetch_related_objects(
        characters, "portraits", "conditions", "wounds", "traumas", "protections", "spells", "items"
    )
    return [
        laid_out(
            character,
            state=printouts.state(character),
            scores=character.scores,
            saves=character.saves,
            coins=character.coins,
            stress=printouts.boxes(character.stress, character.stress_boxes),
        )
        for character in characters
    ]


def blank() -> dict[str, Any]:
    return laid_out(
        None,
        scores=dict.fromkeys(Action, ""),
        saves=dict.fromkeys(Save, ""),
        coins=dict.fromkeys(COINS, ""),
        stress=printouts.boxes(0, BLANK_BOXES),
    )


def pages(
    request: HttpRequest, sheets: list[dict[str, Any]], title: str, back: str
) -> HttpResponse:
    context = {"sheets": sheets, "title": title, "back": back, "rules": for_rules_page()}
    return render(request, "print/sheet.html", context | {"spare_lines": SPARE_LINES})


@shows(Policy.MEMBER, Character)
def sheet(request: TableRequest, character: Character) -> HttpResponse:
    return pages(request, filled_in([character]), character.name, character.get_absolute_url())


@shows(Policy.MEMBER)
def every_sheet(request: TableRequest) -> HttpResponse:
    sheets = filled_in(list(Character.living(request.member))) or [blank()]
    return pages(
        request, sheets, request.campaign.name, reverse("table", args=[request.campaign.pk])
    )


@anyone
def blank_sheet(request: HttpRequest) -> HttpResponse:
    return pages(request, [blank()], _("Blank sheet"), reverse("home"))


@shows(Policy.MEMBER)
def party(request: TableRequest) -> HttpResponse:
    everyone = list(Character.living(request.member))
    prefetch_related_objects(everyone, "conditions", "wounds", "traumas", "protections")
    context = {
        "rows": [(each, printouts.state(each), printouts.harm(each)) for each in everyone],
        "back": reverse("table", args=[request.campaign.pk]),
    }
    return render(request, "print/party.html", context)
