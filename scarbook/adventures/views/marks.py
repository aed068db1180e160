"""A tap in the text opens the tray that the GM would have opened, filled in."""

from collections.abc import Iterable
from dataclasses import replace
from statistics import fmean
from typing import Any, TypeVar

from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.access import TableRequest, shows
from campaigns.accounts.access import Policy
from campaigns.common.bidi import isolated
from campaigns.common.forms import number_in
from campaigns.journal.door import moves
from campaigns.journal.moves import Move
from campaigns.journal.seen import as_seen
from campaigns.journal.tags import to
from campaigns.refusals import NotOnOffer, Refusal
from foes import describing
from foes.models import Place
from foes.views import adding
from scarbook.adventures.marks import Book
from scarbook.adventures.marks.base import Mark
from scarbook.adventures.marks.foes import Foes
from scarbook.adventures.marks.harm import Harm
from scarbook.adventures.marks.loot import Loot, loot_in
from scarbook.adventures.models import Haul, RollTable, Room
from scarbook.adventures.reading.foes import Mention, Source
from scarbook.treasure.views import stash
from sheets.models import Character

M = TypeVar("M", bound=Mark)
SOURCES = {
    Source.ROOM: _("The numbers are from the stat block in this text."),
    Source.ADVENTURE: _("The numbers are from a stat block elsewhere in the adventure."),
    Source.BESTIARY: _("The numbers are from your bestiary."),
    Source.BX: _("The numbers are from B/X’s monsters."),
    Source.NONE: _("No numbers were found for it. Type its hit dice."),
}


def tapped(data: QueryDict, text: str, marks: Iterable[M]) -> M:
    for mark in marks:
        if mark.name(text) == data.get("mark"):
            return mark
    raise Refusal(gettext("Those words have changed. Look at the text again."), status=409)


@shows(Policy.GM, Room)
def in_room(request: TableRequest, room: Room) -> HttpResponse:
    marks = Book(room.campaign_id, room.adventure_id).marks(room.plain, room)
    return tray(request, room.plain, tapped(request.GET, room.plain, marks), room)


@shows(Policy.GM, RollTable)
def in_table(request: TableRequest, table: RollTable) -> HttpResponse:
    text = table.text_for(number_in(request.GET, "total") or 0)
    marks = Book(table.campaign_id, table.adventure_id).marks(text)
    return tray(request, text, tapped(request.GET, text, marks), table)


def tray(request: TableRequest, text: str, mark: Mark, source: Room | RollTable) -> HttpResponse:
    said = {"quoted": mark.words(text), "mark": mark.name(text)}
    match mark:
        case Foes():
            return foes_tray(request, mark.mention, text)
        case Harm():
            is_named = isinstance(source, Room) and source.adventure.names_rooms
            context = said | dealing(request, text, mark, source.title[:120] if is_named else "")
            return render(request, "adventures/deal_tray.html", context)
        case Loot():
            context = said | stash.filled_in(mark.purse, mark.valuables)
            haul = haul_of(request.GET, source, text, mark)
            context["is_taken"] = Haul.present(request.campaign).filter(**haul).exists()
            if isinstance(source, Room):
                context["address"] = to("take-treasure", source)
                context["words"] = source.title[:120] if source.adventure.names_rooms else ""
            else:
                row = {name: number_in(request.GET, name) or 0 for name in ("total", "roll")}
                context |= {"address": to("take-from-row", source), "row": row}
            return render(request, "adventures/find_tray.html", context)
    raise NotOnOffer


def foes_tray(request: TableRequest, mention: Mention, text: str) -> HttpResponse:
    words = describing.words_about(mention.name, text, mention.start)
    context: dict[str, Any] = {"to": Place.SCENE, "source": SOURCES[mention.source]}
    if mention.page:
        said = gettext("The numbers are from the stat block in “%(page)s”.")
        context["source"] = said % {"page": isolated(mention.page)}
    if not mention.block:
        context["named"] = f"{mention.count} {mention.own.name if mention.own else mention.name}"
        return render(request, "foes/add_tray.html", context | {"words": words})
    words = describing.described(words, mention.block.description)
    block = replace(mention.block, name=mention.block.name or mention.name, description=words)
    context |= adding.previewed([block], request.campaign) | {"text": block.source}
    context["previews"][0]["count"] = mention.count
    return render(request, "foes/preview_tray.html", context)


def dealing(request: TableRequest, text: str, harm: Harm, place: str) -> dict[str, Any]:
    """The wound is for the level of those who are chosen, and until then for the party's."""
    characters = Character.living(request.member)
    chosen = [each for each in characters if str(each.pk) in request.GET.getlist("characters")]
    levels = [each.level for each in chosen or characters if chosen or not each.is_ally]
    preset = harm.preset(text, fmean(levels or [1]), place)
    return {"characters": characters, "preset": preset, "total": number_in(request.GET, "total")}


def haul_of(data: QueryDict, source: Room | RollTable, text: str, loot: Loot) -> dict[str, Any]:
    found = {"words": loot.words(text), "nth": loot.nth(text)}
    if isinstance(source, Room):
        return found | {"room": source}
    return found | {"origin": number_in(data, "roll") or 0}


def take_from(request: TableRequest, move: Move, source: Room | RollTable, text: str) -> None:
    haul = haul_of(request.POST, source, text, tapped(request.POST, text, loot_in(text)))
    as_seen(request, taken=(taken := Haul.present(move.campaign).filter(**haul).exists()))
    stash.find_as_typed(move, request.POST)
    if not taken:
        move.create(Haul, **haul)


@moves(Policy.GM, Room)
def take(request: TableRequest, move: Move, room: Room) -> None:
    take_from(request, move, room, room.plain)


@moves(Policy.GM, RollTable)
def take_from_row(request: TableRequest, move: Move, table: RollTable) -> None:
    take_from(request, move, table, table.text_for(number_in(request.POST, "total") or 0))
