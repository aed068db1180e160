"""A live page asks its own view again with `?since=N`, and gets only what changed."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render

from campaigns.access import TableRequest
from campaigns.models import Member, Row
from campaigns.prepared import prepared
from journal import sessions
from journal.models import Entry, GameSession

PAGE = 40
SAID_AT_ONCE = 8  # a phone that wakes from sleep does not read out the whole evening


def number_in(request: TableRequest, name: str) -> int | None:
    text = request.GET.get(name, "")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None


@prepared
def changed_since(campaign_pk: int, since: int) -> QuerySet[Entry]:
    """Secret ones too, which can change what players see, as renaming a foe does."""
    later = Entry.objects.filter(campaign=campaign_pk, changed_at__gt=since)
    return later.defer("words").order_by("-changed_at", "-number")[:PAGE]


@prepared
def latest_from(member: Member, first: int) -> QuerySet[Entry]:
    return Entry.visible_to(member).filter(number__gte=first).defer("touched")[: PAGE + 1]


@prepared
def kept_by(member: Member) -> QuerySet[Any]:
    return member.characters.only("pk")


class Changes:
    """What happened after the number that the page holds. On a first visit, everything did."""

    def __init__(self, request: TableRequest) -> None:
        self.member = request.member
        self.since = number_in(request, "since")
        changed = [] if self.since is None else changed_since(request.campaign.pk, self.since)
        self.entries = [entry for entry in changed if self.member.is_gm or not entry.secret]
        self.everything = (
            self.since is None
            or self.since > request.campaign.at  # the server went back to a backup
            or len(changed) == PAGE
            or any(entry.redraws_all for entry in changed)
        )
        self.touched = {key for entry in changed for key in entry.touched}
        self.altered = {key for entry in changed if entry.trail for key, *_ in entry.trail["steps"]}

    def __contains__(self, row: Row) -> bool:
        return self.everything or row.key in self.touched

    def alters(self, prefix: str) -> bool:
        """Whether a row whose key starts so was written to. Most rolls only concern theirs."""
        return self.everything or any(key.startswith(prefix) for key in self.altered)

    @cached_property
    def own(self) -> list[Row]:
        """The reader's characters."""
        return kept_by(self.member)

    @cached_property
    def session(self) -> GameSession | None:
        return sessions.latest(self.member.campaign)

    @cached_property
    def session_is_running(self) -> bool:
        return sessions.is_running(self.session)

    @cached_property
    def fresh(self) -> list[Entry]:
        """What has just happened and still stands, latest first."""
        standing = (entry for entry in self.entries if not (entry.quiet or entry.undone))
        return [entry for entry in standing if entry.number > (self.since or 0)]

    def concerning(self, rows: Iterable[Row]) -> list[Entry]:
        keys = {row.key for row in rows}
        return [
            entry
            for entry in self.fresh
            if entry.by_id == self.member.pk or keys.intersection(entry.touched)
        ]

    def news(self, about: Row | None = None) -> Entry | None:
        """The latest entry worth showing to this reader: their own, or about their sheet."""
        return next(iter(self.concerning([about] if about else [])), None)

    def to_say(self, about: Row | None = None) -> list[Entry]:
        """What a screen reader announces, in order. All that happens concerns the GM."""
        entries = self.fresh
        if not self.member.is_gm and any(entry.by_id != self.member.pk for entry in entries):
            entries = self.concerning([*self.own, about] if about else self.own)
        return entries[:SAID_AT_ONCE][::-1]


def log_page(entries: QuerySet[Entry] | list[Entry], query: dict[str, Any]) -> dict[str, Any]:
    """`query` asks the log's own page for the same entries, to read further back."""
    page = list(entries[: PAGE + 1])
    earlier = len(page) > PAGE and urlencode(query | {"before": page[PAGE - 1].number})
    return {"entries": page[:PAGE], "earlier": earlier, "query": query}


def live_page(
    request: TableRequest,
    template: str,
    changes: Changes,
    context: dict[str, Any],
    about: Row | None = None,
) -> HttpResponse:
    """Render a page that extends `frame`: the whole table, or just its changed regions."""
    if changes.everything and "log" not in context:
        session = changes.session
        entries = latest_from(request.member, session.first if session else 0)
        context["log"] = log_page(entries, {"session": session.pk} if session else {}) | {
            "session": session
        }
    context.setdefault("log", {"entries": changes.entries})
    context |= {
        "frame": "table/page.html" if changes.since is None else "table/changes.html",
        "changes": changes,
        "news": changes.news(about),
        "to_say": changes.to_say(about),
    }
    response = render(request, template, context)
    if any(entry.by_id != request.member.pk for entry in changes.entries):
        response["Scarbook-By-Others"] = "1"  # the page highlights what that changed
    return response


def still_page(request: TableRequest, draw: Callable[[], HttpResponse]) -> HttpResponse:
    """A page too costly to draw at every change. Only the frame around it stays live."""
    changes = Changes(request)
    if changes.since is None:
        return draw()
    return live_page(request, "table/changes.html", changes, {"log": {}})
