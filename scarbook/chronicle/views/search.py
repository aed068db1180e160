from collections import Counter

from django.http import HttpResponse
from django.shortcuts import render

from campaigns.access import TableRequest, shows
from campaigns.accounts.access import Policy
from campaigns.common.search import Query
from campaigns.forms import SearchForm
from campaigns.journal.sessions import Calendar
from campaigns.live.pages import NO_LOG, live_page, still_page
from campaigns.refusals import cleaned
from scarbook.chronicle.search import SHOWN, Search
from scarbook.notes.models import LONGEST_NAME, Note


@shows(Policy.MEMBER)
def search(request: TableRequest) -> HttpResponse:
    def draw() -> HttpResponse:
        typed = cleaned(SearchForm(request.GET))["q"]
        context = {"q": typed, "could_be_a_name": 0 < len(typed) <= LONGEST_NAME}
        if typed:
            asked = Search(request.member, Query(typed))
            entries, is_unfinished = asked.entries()
            context |= {"shelves": asked.shelves(), "entries": list(entries[:SHOWN])}
            context["is_unfinished"] = is_unfinished
        return live_page(request, "chronicle/search.html", context | NO_LOG, follows=())

    return still_page(request, draw)


@shows(Policy.MEMBER, Note)
def came_up(request: TableRequest, note: Note) -> HttpResponse:
    asked, calendar = Search(request.member, Query.phrase(note.name)), Calendar(request.member)
    entries, is_unfinished = asked.entries()
    context = {
        "q": note.name,
        "sessions": Counter(
            map(calendar.session_of, entries.values_list("number", flat=True))
        ).items(),
        "shelves": asked.shelves(but=note),
        "entries": list(entries[:SHOWN]),
        "is_unfinished": is_unfinished,
    }
    return render(request, "chronicle/search.html#came_up", context)
