"""The card: an entry in the tray, with all that followed from it."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.access import Policy
from campaigns.access import TableRequest, shows
from journal.door import nothing_more
from journal.models import Entry
from play.models import Consequence
from sheets.models import Trauma, Wound


def render_card(request: TableRequest, entry: Entry, *, fresh: bool = False) -> HttpResponse:
    """A `fresh` entry was written a moment ago, so nothing can have followed from it."""
    member, origin = request.member, entry.number
    thread = [] if fresh else list(Entry.visible_to(member).filter(about=origin).order_by("number"))
    standing = [each for each in (entry, *thread) if not each.undone]
    touched = {key.partition(":")[0] for each in standing for key in each.touched}
    rows = {
        f"{model._meta.model_name}s": model.visible_to(member).filter(origin=origin)
        for model in (Consequence, Wound, Trauma)
        if model._meta.label_lower in touched
    }
    context = {"entry": entry, "thread": thread, "last": standing[-1] if standing else None, **rows}
    return render(request, [f"cards/{entry.kind}.html", "cards/card.html"], context)


def show_card(request: TableRequest, entry: Entry) -> HttpResponse:
    """The answer to a move whose result is the point of making it."""
    if not request.htmx:
        return nothing_more(request, entry)
    return render_card(request, entry, fresh=entry.number == request.campaign.at)


@shows(Policy.MEMBER)
def card(request: TableRequest, number: int) -> HttpResponse:
    return render_card(request, get_object_or_404(Entry.visible_to(request.member), number=number))
