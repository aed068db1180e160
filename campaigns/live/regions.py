"""A region is a template and the rows that it is drawn from: one idea for caching and live update.

Nobody lists those rows. A region is handed nothing that it could read without a query, so the
tables that it queries are all that it depends on, and it follows their stamps.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache as once
from typing import Any, ClassVar, Generic, TypeVar

from django.apps import apps
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.template.loader import render_to_string

from campaigns.accounts.models import Person
from campaigns.journal.models import Entry
from campaigns.journal.stamps import Stamps, lines_name
from campaigns.live import cache
from campaigns.models import PASSING, Campaign, Member, Row

R = TypeVar("R", bound=Row)
TABLE = re.compile(r'(?:FROM|JOIN) "(\w+)"')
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


@once
def stamped_tables() -> dict[str, type[Row]]:
    rows = {model._meta.db_table: model for model in apps.get_models() if issubclass(model, Row)}
    return rows | {Person._meta.db_table: Member}  # a new name is a move of each of its members


@contextmanager
def noting_reads(models: set[type[Row]]) -> Iterator[None]:
    def note(execute: Callable[..., Any], sql: str, *more: Any) -> Any:
        for table in TABLE.findall(sql):
            if table not in stamped_tables():
                raise ImproperlyConfigured(f"No move stamps {table}, so no region can read it.")
            models.add(stamped_tables()[table])
        return execute(sql, *more)

    with connection.execute_wrapper(note):
        yield


def bare(row: R, without: set[str]) -> R:
    """A copy that has no related row at hand, and must query for these fields too."""
    absent = without | row.get_deferred_fields()
    names = [each.attname for each in row._meta.concrete_fields if each.attname not in absent]
    copy = type(row).from_db(connection.alias, names, [getattr(row, name) for name in names])
    copy.withheld = row.withheld
    return copy


def is_line_of(model: type[Row], owner: Row) -> bool:
    links = (each.related_model for each in model._meta.concrete_fields)
    return owner.has_history and (model is Entry or type(owner) in links)


def names_followed(row: Row, ahead: set[type[Row]], later: set[type[Row]]) -> frozenset[str]:
    own = {model for model in ahead if is_line_of(model, row)}
    anywhere = later | ahead - own
    if not isinstance(row, Campaign):
        (own if row.has_history else anywhere).add(type(row))
    return frozenset(
        [lines_name(row.key, model._meta.label_lower) for model in own]
        + [model._meta.label_lower for model in anywhere]
    )


def audience_of(member: Member, row: Row) -> dict[str, bool]:
    is_own = row.is_kept_by(Member(pk=member.pk, campaign_id=member.campaign_id))
    return {"is_gm": member.is_gm, "keeps": row.is_kept_by(member), "is_own": is_own}


def draw_afresh(kind: type[Region[R]], member: Member, rows: Sequence[R]) -> list[Drawn]:
    campaign = bare(member.campaign, PASSING)
    region = kind(Member(campaign=campaign, is_gm=member.is_gm))
    copies: list[Any] = [campaign if row == campaign else bare(row, set()) for row in rows]
    for copy in copies:
        copy.campaign = campaign
    ahead: set[type[Row]] = set()
    later: set[type[Row]] = set()  # for all of them, since one may use what another read
    with noting_reads(ahead):
        region.load(copies)
    with noting_reads(later):
        pages = []
        for row, copy in zip(rows, copies, strict=True):
            given = {"request": NoRequest(), "campaign": campaign, str(row._meta.model_name): copy}
            given["reader"] = region.reader
            context = given | audience_of(member, row) | region.context(copy)
            pages.append(render_to_string(kind.template, context).strip())
    if not all(map(ROOT.match, pages)):
        raise ImproperlyConfigured(f"{kind.template} must begin with an element that has an id.")
    stamps = Stamps(member)
    narrowed = {name for model, name in kind.narrows.items() if model in ahead}
    followed = [names_followed(row, ahead - set(kind.narrows), later) | narrowed for row in rows]
    return [
        Drawn(html, names, stamps.latest(names))
        for html, names in zip(pages, followed, strict=True)
    ]


def draw(kind: type[Region[R]], member: Member, rows: Sequence[R]) -> list[Drawn]:
    stamps, drawn = Stamps(member), {}
    # The invite is random, so that a campaign never gets those of an earlier one with its id.
    whose = (kind.__module__, kind.__name__, member.campaign.invite)
    keys = {row: cache.key(*whose, row.key, audience_of(member, row)) for row in rows}
    for row, key in keys.items():
        if (found := cache.find(key)) and stamps.latest(found[1][0]) == found[1][1]:
            drawn[row] = Drawn(found[0], *found[1])
    if stale := [row for row in rows if row not in drawn]:
        for row, fresh in zip(stale, draw_afresh(kind, member, stale), strict=True):
            cache.keep(keys[row], fresh.html, (fresh.follows, fresh.stamp))
            drawn[row] = fresh
    return [drawn[row] for row in rows]
