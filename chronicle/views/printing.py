"""Pages for paper. Each fits the part that A4 and Letter have in common."""

from typing import Any

from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.access import Policy, anyone
from campaigns.access import TableRequest, shows
from chronicle import paper, printouts
from play.party import living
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


def sheet_page(request: HttpRequest, character: Character | None, **numbers: Any) -> HttpResponse:
    columns = [paper.fit(c, COLUMN_WIDTH, COLUMN_HEIGHT) for c in printouts.columns(character)]
    notes = paper.fit([printouts.notes(character)], PAGE_WIDTH, NOTES_HEIGHT)
    parts = [part for column in (*columns, notes) for part in column.parts]
    context = {
        "character": character,
        "columns": columns,
        "notes": notes,
        "shortened": [part.section.title for part in parts if part.is_shortened],
        "rules": for_rules_page(),
    }
    return render(request, "print/sheet.html", context | numbers)


@shows(Policy.MEMBER, Character)
def sheet(request: TableRequest, character: Character) -> HttpResponse:
    prefetch_related_objects([character], "wounds", "traumas", "protections", "spells", "items")
    return sheet_page(
        request,
        character,
        scores=character.scores,
        saves=character.saves,
        coins=character.coins,
        stress=printouts.boxes(character.stress, character.stress_boxes),
    )


@anyone
def blank_sheet(request: HttpRequest) -> HttpResponse:
    return sheet_page(
        request,
        None,
        scores=dict.fromkeys(Action, ""),
        saves=dict.fromkeys(Save, ""),
        coins=dict.fromkeys(COINS, ""),
        stress=printouts.boxes(0, BLANK_BOXES),
    )


@shows(Policy.MEMBER)
def party(request: TableRequest) -> HttpResponse:
    everyone = list(living(request.member))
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
