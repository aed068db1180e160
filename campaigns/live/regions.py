"""A region is a template and the rows that it is drawn from: one idea for caching and live update.

Nobody lists those rows. A region is handed nothing that it could read without a query, so the
tables that it queries are all that it depends on, and it follows their stamps.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from django.core.exceptions import ImproperlyConfigured
from django.template.loader import render_to_string

from campaigns.journal import cache
from campaigns.journal.reads import bare, bare_campaign, names_followed, noting_reads
from campaigns.journal.stamps import Stamps, lines_name
from campaigns.models import Campaign, Member, Row

R = TypeVar("R", bound=Row)
ROOT = re.compile(r'\s*<(\w+)[^>]*?\sid="([^"]+)"')


class Region(Generic[R]):
    """`{% region "app.regions.Name" %}` draws one for the campaign, and with a row or a list of
    rows after the name, one for each. Its template has one root element, with an id.

    The template gets `campaign`, `reader`, `is_gm`, `keeps`, `is_own`, the row under its model's
    name, and whatever `context` adds. What depends on the very person, or on the clock, stays
    outside.
    """

    template: ClassVar[str]
    narrows: ClassVar[dict[type[Row], str]] = {}
    """For a busy model of which `load` reads little: the name in its `also_stamps` to follow."""

    def __init__(self, reader: Member) -> None:
        self.reader = reader
        """A GM or a player, but nobody in particular."""

    def load(self, rows: list[R]) -> None:
        """Read these rows' own lines ahead, and no other row's: a kind of line that is read here
        is followed only for its owner. Whatever is read later is followed for the campaign."""

    def context(self, row: R) -> dict[str, Any]:
        return {}


@dataclass(frozen=True)
class Drawn:
    html: str
    follows: frozenset[str]
    stamp: int

    @property
    def placeholder(self) -> str:
        """What a page that has it already is sent."""
        root = ROOT.match(self.html)
        assert root
        return f'<{root[1]} id="{root[2]}" data-unchanged></{root[1]}>'


class NoRequest:
    def __getattr__(self, name: str) -> Any:
        raise ImproperlyConfigured("Readers share a region. Use `is_gm`, `keeps` or `campaign`.")


def common_context(reader: Member) -> dict[str, Any]:
    return {
        "request": NoRequest(),
        "campaign": reader.campaign,
        "reader": reader,
        "is_gm": reader.is_gm,
    }


def own_stamp(row: Row) -> set[str]:
    """Name the stamp of the row's own fields. A campaign's stamp everywhere, or are noted."""
    if isinstance(row, Campaign):
        return set()
    return {
        lines_name(row.key, row._meta.label_lower) if row.has_history else row._meta.label_lower
    }


def audience_of(member: Member, row: Row) -> dict[str, bool]:
    is_own = row.is_kept_by(Member(pk=member.pk, campaign_id=member.campaign_id))
    return {"keeps": row.is_kept_by(member), "is_own": is_own}


def draw_afresh(kind: type[Region[R]], member: Member, rows: Sequence[R]) -> list[Drawn]:
    campaign = bare_campaign(member.campaign)
    region = kind(Member(campaign=campaign, is_gm=member.is_gm))
    copies: list[Any] = [campaign if row == campaign else bare(row) for row in rows]
    for copy in copies:
        copy.campaign = campaign
    with noting_reads() as ahead:
        region.load(copies)
    with noting_reads() as later:  # for all of them, since one may use what another read
        pages = []
        for row, copy in zip(rows, copies, strict=True):
            given = common_context(region.reader) | {str(row._meta.model_name): copy}
            context = given | audience_of(member, row) | region.context(copy)
            pages.append(render_to_string(kind.template, context).strip())
    if not all(map(ROOT.match, pages)):
        raise ImproperlyConfigured(f"{kind.template} must begin with an element that has an id.")
    stamps = Stamps(member)
    narrowed = {name for model, name in kind.narrows.items() if model in ahead}
    ahead -= set(kind.narrows)
    followed = [names_followed(row, ahead, later) | own_stamp(row) | narrowed for row in rows]
    return [
        Drawn(html, names, stamps.latest(names))
        for html, names in zip(pages, followed, strict=True)
    ]


def draw(kind: type[Region[R]], member: Member, rows: Sequence[R]) -> list[Drawn]:
    stamps, drawn = Stamps(member), {}
    # The invite is random, so that a campaign never gets those of an earlier one with its id.
    whose = (kind.__module__, kind.__name__, member.campaign.invite)
    keys = {row: cache.key(*whose, row.key, member.is_gm, audience_of(member, row)) for row in rows}
    for row, key in keys.items():
        if (found := cache.find(key)) and stamps.latest(found[1][0]) == found[1][1]:
            drawn[row] = Drawn(found[0], *found[1])
    if stale := [row for row in rows if row not in drawn]:
        for row, fresh in zip(stale, draw_afresh(kind, member, stale), strict=True):
            cache.keep(keys[row], fresh.html, (fresh.follows, fresh.stamp))
            drawn[row] = fresh
    return [drawn[row] for row in rows]
