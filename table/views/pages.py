"""The two pages that an evening is spent on: the sheet and the party."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.access import Policy
from campaigns.access import TableRequest, shows
from live.pages import Changes, live_page
from play.party import DOCKET, LINES, awaited, load_condition, played_by, the_party
from play.scene import Scene
from sheets.models import Character, Fate
from sheets.models.house_class import known_classes


@shows(Policy.MEMBER)
def party(request: TableRequest) -> HttpResponse:
    changes = Changes(request)
    characters = the_party(request.member)
    if request.campaign in changes:  # a new round, in which nobody has acted
        changes.touched.update(character.key for character in characters)
    load_condition([character for character in characters if character in changes])
    scene = Scene(request.member)
    able = [each for each in characters if each.fate == Fate.ALIVE and each.swaps_left is None]
    context = {
        "characters": characters,
        "scene": scene,
        "yet_to_act": [each.name for each in able if each.pk not in scene.acted],
    }
    return live_page(request, "table/party.html", changes, context)


@shows(Policy.MEMBER, Character)
def sheet(request: TableRequest, character: Character) -> HttpResponse:
    changes = Changes(request)
    keeps = character.is_kept_by(request.member)
    context: dict[str, Any] = {"character": character, "keeps": keeps}
    is_own = character.owner_id == request.member.pk
    if is_own and character not in changes and any(each in changes for each in changes.own):
        changes.touched.add(character.key)  # its docket says what waits on the others
    if character in changes:
        load_condition([character], LINES if changes.alters("sheets.") else DOCKET)
        theirs = played_by(request.member, character.owner_id or 0)
        context["others"] = [other for other in theirs if other != character]
        if is_own and context["others"]:
            context["awaited"] = [each for each in awaited(request.member) if each != character]
    template = "play/sheet.html"
    if keeps and character.swaps_left is not None:
        template = "sheets/unfinished.html"
        known = known_classes(request.campaign).values()
        context["classes"] = [(each, each.shortfalls(character.scores)) for each in known]
    return live_page(request, template, changes, context, about=character)


@shows(Policy.MEMBER)
def my_sheet(request: TableRequest) -> HttpResponse:
    character = Character.living(request.member).filter(owner=request.member).first()
    if character is None and request.member.is_gm:
        character = Character.living(request.member).first()
    return redirect(character) if character else redirect("new-character", request.campaign.pk)


@shows(Policy.MEMBER)
def shortcuts(request: TableRequest) -> HttpResponse:
    return render(request, "table/keys_tray.html")
