"""Pages for paper. Each fits the part that A4 and Letter have in common."""

from typing import Any

from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.access import Policy, anyone
from campaigns.access import TableRequest, shows
from chronicle import paper, printouts
from rules import stress
from rules.actions import Action
from rules.bx.classes import SEVEN
from rules.pages.figures import for_rules_page
from rules.saves import Save
from sheets.models import Character
from sheets.models.purse import COINS

# In millimetres, as in print.css.
PAGE_WIDTH, COLUMN_WIDTH = 188, 59
COLUMN_HEIGHT, NOTES_HEIGHT, HARM_HEIGHT = 143, 34, 10.5
LARGEST_PARTY = 12
BLANK_BOXES = stress.boxes_at(max(len(each.xp) for each in SEVEN))


def laid_out(character: Character | None, **numbers: Any) -> dict[str, Any]:
    columns = [paper.fit(c, COLUMN_WIDTH, COLUMN_HEIGHT) for c in printouts.columns(character)]
    notes = paper.fit([printouts.notes(character)], PAGE_WIDTH, NOTES_HEIGHT)
    parts = [part for column in (*columns, notes) for part in column.parts]
    return numbers | {
        "character": character,
        "columns": columns,
        "notes": notes,
        "shortened": [part.section.title for part in parts if part.is_shortened],
    }


def filled_in(characters: list[Character]) -> list[dict[str, Any]]:
    prefetch_related_objects(characters, "wounds", "traumas", "protections", "spells", "items")
    return [
        laid_out(
            character,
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
    return render(request, "print/sheet.html", context)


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
    shown = everyone[:LARGEST_PARTY]
    prefetch_related_objects(shown, "wounds", "traumas", "protections")
    rows = []
    for character in shown:
        harm = paper.Section("", [paper.Line(printouts.harm(character))], spare=0)
        rows.append((character, paper.fit([harm], PAGE_WIDTH, paper.HEADING + HARM_HEIGHT)))
    context = {
        "rows": rows,
        "left_out": everyone[LARGEST_PARTY:],
        "shortened": [each.name for each, harm in rows if harm.parts[0].is_shortened],
    }
    return render(request, "print/party.html", context)
