"""The two pages that an evening is spent on: the sheet and the party."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaigns.access import TableRequest, shows
from campaigns.accounts.access import Policy
from campaigns.live.pages import Page, live_page
from foes.models import Foe
from scarbook.adventures import bookmarks
from scarbook.play.party import WAITING, awaited, load_lines
from scarbook.table import heirs
from sheets.models import Character
from sheets.models.house_class import known_classes


@shows(Policy.MEMBER)
def party(request: TableRequest) -> HttpResponse:
    characters = list(Character.living(request.member))
    offers_allies = request.member.is_gm and any(each.is_ally for each in characters)
    dead = heirs.unreplaced(request.member).select_related("owner__person") if offers_allies else ()
    context = {
        "characters": characters,
        "unreplaced": {each.owner: each for each in dead}.values(),
        "room": bookmarks.open_room(request),
        "foes_in_sight": Foe.in_sight(request.campaign).exists,
    }
    return live_page(request, "table/party.html", context, follows=())


@shows(Policy.MEMBER, Character)
def sheet(request: TableRequest, character: Character) -> HttpResponse:
    member, page = request.member, Page(request, about=character)
    keeps = character.is_kept_by(member)
    context: dict[str, Any] = {"character": character, "keeps": keeps}
    if keeps and character.swaps_left is not None:
        known = known_classes(request.campaign).values()
        context["classes"] = [(each, each.shortfalls(character.scores)) for each in known]
        return live_page(request, "sheets/unfinished.html", context, page=page)
    load_lines([character], [*WAITING, "wounds", "protections"])
    theirs = Character.living(member).filter(owner=character.owner_id or 0)
    others = list(theirs.exclude(pk=character.pk).only("name", "is_ally", "campaign"))
    is_own = character.owner_id == member.pk
    context |= {"others": others, "is_own": is_own}
    if keeps:  # their own allies have buttons already
        context["heirs"] = [e for e in heirs.allies_for(member, character) if e not in others]
    if is_own and others:
        context["awaited"] = awaited(member).exclude(pk=character.pk)
    return live_page(request, "play/sheet.html", context, follows=(), page=page)


@shows(Policy.MEMBER)
def my_sheet(request: TableRequest) -> HttpResponse:
    character = heirs.main_character(request.member)
    if character is None and request.member.is_gm:
        character = Character.living(request.member).first()
    return redirect(character) if character else redirect("new-character", request.campaign.pk)


@shows(Policy.MEMBER)
def shortcuts(request: TableRequest) -> HttpResponse:
    return render(request, "table/keys_tray.html")
