"""The card: an entry in the tray, with all that followed from it."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from campaigns.access import TableRequest, shows
from campaigns.accounts.access import Policy
from campaigns.journal.door import nothing_more
from campaigns.journal.facts import Unreadable, class_of
from campaigns.journal.kept import kept_briefly
from campaigns.journal.models import Entry
from campaigns.models import Member
from foes.models import Blow
from rules import stress
from scarbook.play.models import Challenge, Consequence
from scarbook.play.party import load_lines
from sheets.models import Character, SheetRow, Trauma, Wound


@kept_briefly
def characters_among(member: Member, pks: list[int]) -> dict[int, Character]:
    return Character.visible_to(member).in_bulk(pks)


def lines_from(member: Member, model: type[Any], origin: int) -> list[SheetRow]:
    """Find the lines that an entry put on sheets. Their characters are kept, and so not joined."""
    rows = list(model.visible_to(member).select_related(None).filter(origin=origin))
    characters = characters_among(member, sorted({row.character_id for row in rows}))
    rows = [row for row in rows if row.character_id in characters]  # one may just have been deleted
    for row in rows:
        row.character = characters[row.character_id]
    return rows


def render_card(request: TableRequest, entry: Entry, *, fresh: bool = False) -> HttpResponse:
    """A `fresh` entry was written a moment ago, so nothing can have followed from it."""
    member, origin = request.member, entry.number
    thread = [] if fresh else list(Entry.visible_to(member).filter(about=origin).reverse())
    standing = [each for each in (entry, *thread) if not each.undone]
    context: dict[str, Any] = {
        f"{model._meta.model_name}s": lines_from(member, model, origin)
        for model in (Consequence, Challenge, Wound, Trauma)
        if any(each.touched_pks(model) for each in standing)
    }
    subject = entry.subject_pk(Character)
    roller = Character.find(member, subject) if subject else None
    reading = next((each for each in standing[::-1] if class_of(each.kind).is_amendment), entry)
    still_open = [each for each in context.get("consequences", ()) if not each.ending]
    if len(still_open) == 1:
        load_lines([still_open[0].character], ["wounds", "protections"])
    blows = (
        Blow.visible_to(member).filter(origin=origin).select_related("figure__foe")
        if member.is_gm and any(each.touched_pks(Blow) for each in standing)
        else ()
    )
    context |= {
        "entry": entry,
        "thread": thread,
        "blows": [each for each in blows if each.figure.foe.defences],
        "standing": standing,
        "reroll_cost": stress.REROLL,
        "last": standing[-1] if standing else None,
        "still_open": still_open,
        "undecided": any(each.is_kept_by(member) for each in still_open),
        "stands": reading,
        "reading": reading.facts_for(member),
        "roller": roller if roller and roller.is_kept_by(member) and not entry.undone else None,
    }
    is_readable = all(type(each.facts_for(member)) is not Unreadable for each in (entry, reading))
    own_card = [f"cards/{entry.kind}.html"] if is_readable else []
    return render(request, [*own_card, "cards/card.html"], context)


def show_card(request: TableRequest, entry: Entry) -> HttpResponse:
    """The answer to a move whose result is the point of making it."""
    if not request.htmx:
        return nothing_more(request, entry)
    if entry.secret and not request.member.is_gm:
        return render(request, "cards/behind_the_screen.html")
    if entry.about:
        return render_card(request, numbered(request, entry.about))
    return render_card(request, entry, fresh=entry.number == request.campaign.at)


def numbered(request: TableRequest, number: int) -> Entry:
    return get_object_or_404(Entry.visible_to(request.member), number=number)


@shows(Policy.MEMBER)
def card(request: TableRequest, number: int) -> HttpResponse:
    """A new round puts a settled roll away, so that the sheet is ready without a tap."""
    entry = numbered(request, number)
    is_stale = request.GET.get("round") not in (None, str(request.campaign.round))
    waiting = Consequence.objects.filter(campaign=request.campaign, origin=number, ending="")
    if (
        is_stale
        and entry.kind in ("roll", "struck", "turning", "cast", "put_down")
        and not waiting.exists()
    ):
        return HttpResponse(status=204)
    return render_card(request, entry)
