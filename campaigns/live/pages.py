"""A live page asks its own view again with `?since=N`, and gets what changed after that."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render

from campaigns.access import TableRequest
from campaigns.common.forms import number_in
from campaigns.journal import sessions
from campaigns.journal.facts import class_of
from campaigns.journal.kept import kept, kept_briefly
from campaigns.journal.models import Entry, GameSession
from campaigns.journal.stamps import EVERYWHERE, LINKS, Stamps
from campaigns.models import Campaign, Member, Row

PAGE = 40
SAID_AT_ONCE = 8  # a phone that wakes from sleep does not read out the whole evening
ANYTHING = "*"
NO_LOG: dict[str, Any] = {"log": {}}
"""For the context of a page that comes without the log, so that none is read."""


@kept_briefly
def changed_after(member: Member, number: int) -> list[Entry]:
    changed = Entry.visible_to(member).filter(changed_at__gt=number)
    return list(changed.order_by("-changed_at", "-number")[:PAGE])


class Gap:
    """What a reader has missed since the number that their page holds."""

    def __init__(self, member: Member, since: int | None) -> None:
        self.member, self.since = member, since
        self.stamps = Stamps(member)

    @cached_property
    def entries(self) -> list[Entry]:
        """Those that are new, struck through or revealed; latest first."""
        if self.since is None:
            return []
        return changed_after(self.member, self.since)

    @cached_property
    def everything(self) -> bool:
        return (
            self.since is None
            or self.since > self.member.campaign.at  # the server went back to a backup
            or self.stamps.latest([LINKS]) > self.since
            or len(self.entries) == PAGE
        )

    @cached_property
    def fresh(self) -> list[Entry]:
        """What has just happened and still stands, latest first."""
        standing = (entry for entry in self.entries if not (entry.quiet or entry.undone))
        return [entry for entry in standing if entry.number > (self.since or 0)]


@kept
def characters_of(campaign: Campaign, member_pk: int) -> set[str]:
    return {each.key for each in Member(pk=member_pk).characters.only("owner")}


class Page(Gap):
    """`page` in a live template. Its regions add to what it follows as they are drawn."""

    def __init__(self, request: TableRequest, about: Row | None = None) -> None:
        super().__init__(request.member, number_in(request.GET, "since"))
        self.asks_for_log = "whole_log" in request.GET
        self.about = {about.key} if about else set()
        self.follows = {EVERYWHERE, *self.about, *self.own}

    def lacks(self, stamp: int) -> bool:
        return self.everything or stamp > (self.since or 0)

    @property
    def followed(self) -> str:
        return " ".join(sorted(self.follows))

    @cached_property
    def own(self) -> set[str]:
        """The keys of a player's characters, whose news reaches them on any page."""
        return set() if self.member.is_gm else characters_of(self.member.campaign, self.member.pk)

    @cached_property
    def session(self) -> GameSession | None:
        return sessions.latest(self.member.campaign)

    @cached_property
    def running(self) -> GameSession | None:
        return self.session if sessions.running(self.member.campaign) else None

    def concerning(self, keys: set[str]) -> list[Entry]:
        return [
            entry
            for entry in self.fresh
            if entry.by_id == self.member.pk
            or keys.intersection(entry.touched)
            or class_of(entry.kind).is_for_everyone
        ]

    @cached_property
    def news(self) -> Entry | None:
        """The latest entry worth showing to this reader: their own, or about this sheet."""
        return next(iter(self.concerning(self.about)), None)

    @cached_property
    def to_say(self) -> list[Entry]:
        """What a screen reader announces, in order. All that happens concerns the GM."""
        entries = self.fresh if self.member.is_gm else self.concerning(self.about | self.own)
        return entries[:SAID_AT_ONCE][::-1]

    @property
    def lacks_log(self) -> bool:
        return self.asks_for_log or self.everything

    def log(self) -> dict[str, Any]:
        if not self.lacks_log:
            return {"entries": self.entries}
        session = self.session
        entries = Entry.visible_to(self.member).filter(number__gte=session.first if session else 0)
        query = {"session": session.pk} if session else {}
        return log_page(entries.defer("touched", "links"), query) | {"session": session}


def log_page(entries: QuerySet[Entry], query: dict[str, Any]) -> dict[str, Any]:
    """`query` asks the log's own page for the same entries, to read further back."""
    page = list(entries[: PAGE + 1])
    earlier = len(page) > PAGE and urlencode(query | {"before": page[PAGE - 1].number})
    return {"entries": page[:PAGE], "earlier": earlier, "query": query}


def live_page(
    request: TableRequest,
    template: str,
    context: dict[str, Any],
    follows: Iterable[str] = (ANYTHING,),
    page: Page | None = None,
) -> HttpResponse:
    """Render a template that extends `frame`: the whole page, or what it has missed.

    An open page asks again after any change, unless it is made of regions, and `follows` names
    the stamps of what little stands between them.
    """
    page = page or Page(request)
    page.follows.update(follows)
    frame = "table/page.html" if page.since is None else "table/changes.html"
    log = context["log"] if "log" in context else page.log()
    context = context | {"frame": frame, "page": page, "log": log, "news": page.news}
    response = render(request, template, context)
    response["Scarbook-Follows"] = page.followed
    if any(entry.by_id != request.member.pk for entry in page.entries):
        response["Scarbook-By-Others"] = "1"  # the page highlights what that changed
    return response


def still_page(request: TableRequest, draw: Callable[[], HttpResponse]) -> HttpResponse:
    """A page too costly to draw at every change. Only the frame around it stays live."""
    if number_in(request.GET, "since") is None:
        return draw()
    return live_page(request, "table/changes.html", {"log": {}}, follows=())
