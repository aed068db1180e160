from collections import Counter
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from campaigns.access import TableRequest, shows
from campaigns.accounts.access import Policy
from campaigns.common.search import Query
from campaigns.forms import SearchForm
from campaigns.journal.models import Entry
from campaigns.journal.sessions import Calendar
from campaigns.live.pages import NO_LOG, live_page, still_page
from campaigns.models import Member
from campaigns.refusals import cleaned
from scarbook.chronicle.search import SHOWN, Search, shelved
from scarbook.notes.models import LONGEST_NAME, Note


def results(reader: Member, typed: str) -> dict[str, Any]:
    """Search the campaign, the rules and, for a GM, B/X's monsters."""
    asked = Search(reader, Query(typed))
    rules = list(asked.rules())
    monsters = list(asked.monsters(typed)) if reader.is_gm else []
    shelves = shelved(asked.written() | {_("Rules"): rules, _("B/X’s monsters"): monsters})
    entries, is_unfinished = asked.entries()
    has_page = any(
        each.is_named for each in shelves if each.heading in (_("Characters"), _("World"))
    )
    return {
        "shelves": shelves,
        "entries": list(entries.defer("touched", "links")[:SHOWN]),
        "is_unfinished": is_unfinished,
        "could_be_a_name": len(typed) <= LONGEST_NAME and not (rules or monsters or has_page),
    }


@shows(Policy.MEMBER)
def search(request: TableRequest) -> HttpResponse:
    def draw() -> HttpResponse:
        typed = cleaned(SearchForm(request.GET))["q"]
        context = {"q": typed, **(results(request.member, typed) if typed else {})}
        return live_page(request, "chronicle/search.html", context | NO_LOG, follows=())

    return still_page(request, draw)


@shows(Policy.MEMBER, Note)
def came_up(request: TableRequest, note: Note) -> HttpResponse:
    asked, calendar = Search(request.member, Query.phrase(note.name)), Calendar(request.member)
    entries, is_unfinished = asked.entries()
    numbers = list(entries.values_list("number", flat=True))
    latest = Entry.visible_to(request.member).filter(number__in=numbers[:SHOWN])
    context = {
        "q": note.name,
        "sessions": Counter(map(calendar.session_of, numbers)).items(),
        "shelves": shelved(asked.written(but=note)),
        "entries": list(latest.defer("touched", "links")),
        "is_unfinished": is_unfinished,
    }
    return render(request, "chronicle/search.html#came_up", context)
