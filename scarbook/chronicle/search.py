"""One search over all that a campaign has written, as one reader may see it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaigns.common.search import Query
from campaigns.journal import index
from campaigns.journal.models import Entry, GameSession
from campaigns.journal.sessions import MOST_SESSIONS
from campaigns.journal.tags import address
from campaigns.models import Member, Row
from foes.models import Encounter, Foe, Place
from scarbook.adventures.models import Room
from scarbook.notes.models import Note
from scarbook.pictures.models import Handout
from sheets.models import Character, Item, Trauma, Wound

SHOWN = 12


@dataclass(frozen=True)
class Found:
    title: str
    excerpt: str
    url: str
    in_tray: bool = False


@dataclass(frozen=True)
class Shelf:
    heading: str
    found: list[Found]
    has_more: bool


@dataclass(frozen=True)
class Search:
    reader: Member
    query: Query

    def matches(
        self, rows: QuerySet[Any], *fields: str, most: int = SHOWN + 1
    ) -> list[tuple[int, str, str]]:
        """List the rows whose fields have every term, those named by it first. Each comes as its
        id, its first field, and an excerpt from the others."""
        audience = rows.model.audience
        seen = [each for each in fields if self.reader.is_gm or each not in audience.gm_fields]
        named: list[Any] = []
        others: list[Any] = []
        for row in rows.values_list("pk", *seen).iterator(200):
            is_full = len(named) + len(others) >= most
            if is_full or self.query.finds("\n".join(row[1:])):
                if self.query.finds(row[1]):
                    named.append(row)
                elif not is_full:
                    others.append(row)
            if len(named) == most:
                break
        found = (named + others)[:most]
        return [(pk, name, self.query.excerpt("\n".join(texts))) for pk, name, *texts in found]

    def saying(
        self, rows: QuerySet[Any], *fields: str, most: int = SHOWN + 1
    ) -> list[tuple[Any, str]]:
        """List the matching rows themselves, each with its excerpt."""
        excerpts = {pk: excerpt for pk, _name, excerpt in self.matches(rows, *fields, most=most)}
        by_pk = rows.in_bulk(excerpts)
        return [(by_pk[pk], excerpt) for pk, excerpt in excerpts.items() if pk in by_pk]

    def to(self, route: str, *arguments: int) -> str:
        return address(route, self.reader.campaign_id, *arguments)

    def notes(self, but: Row | None) -> Iterator[Found]:
        rows = Note.visible_to(self.reader).exclude(pk=but.pk if but else 0)
        for pk, name, excerpt in self.matches(rows, "name", "text", "gm_text"):
            yield Found(name, excerpt, self.to("note", pk))

    def sessions(self) -> Iterator[Found]:
        rows = GameSession.visible_to(self.reader)
        for session, excerpt in self.saying(rows, "title", "notes", "gm_notes", most=MOST_SESSIONS):
            name = _("Session %(number)s") % {"number": session.number}
            yield Found(f"{name} {session.title}", excerpt, session.get_absolute_url())

    def handouts(self) -> Iterator[Found]:
        for handout, _excerpt in self.saying(Handout.visible_to(self.reader), "title"):
            yield Found(handout.title, "", self.to("card", handout.origin), in_tray=True)

    def sheets(self) -> Iterator[Found]:
        for pk, name, excerpt in self.matches(Character.visible_to(self.reader), "name", "notes"):
            yield Found(name, excerpt, self.to("sheet", pk))
        lines = {Item: ("name", "description"), Wound: ("words",), Trauma: ("words",)}
        for model, fields in lines.items():
            for line, excerpt in self.saying(model.visible_to(self.reader), *fields):
                owner = line.character
                title = f"{owner.name if owner else _('The stash')}: {line}"
                yield Found(
                    title, excerpt, self.to("sheet", owner.pk) if owner else self.to("stash")
                )

    def rooms(self) -> Iterator[Found]:
        rows = Room.visible_to(self.reader).select_related("adventure")
        for room, excerpt in self.saying(rows, "title", "number", "text", "notes"):
            yield Found(f"{room.adventure}: {room}", excerpt, self.to("room", room.pk))

    def foes(self) -> Iterator[Found]:
        rows = Foe.visible_to(self.reader).exclude(place=Place.GONE)
        for pk, name, excerpt in self.matches(rows, "name", "notes", "source"):
            yield Found(name, excerpt, self.to("foe", pk), in_tray=True)
        for pk, name, excerpt in self.matches(Encounter.visible_to(self.reader), "name", "notes"):
            yield Found(name, excerpt, f"{self.to('encounters')}#encounter-{pk}")

    def shelves(self, but: Row | None = None) -> list[Shelf]:
        """Only those that hold something. `but` is a page that need not find itself."""
        sources: dict[str, Iterable[Found]] = {
            _("Notes"): self.notes(but),
            _("Pictures"): self.handouts(),
            _("Sessions"): self.sessions(),
            _("Sheets"): self.sheets(),
        }
        if self.reader.is_gm:
            sources |= {_("Adventures"): self.rooms(), _("Foes"): self.foes()}
        found = {heading: list(islice(each, SHOWN + 1)) for heading, each in sources.items()}
        return [
            Shelf(name, some[:SHOWN], len(some) > SHOWN) for name, some in found.items() if some
        ]

    def entries(self) -> tuple[QuerySet[Entry], bool]:
        """And whether time ran out before the oldest could be searched."""
        entries = Entry.visible_to(self.reader).filter(quiet=False, undone=False)
        unread = index.catch_up(self.reader.campaign_id, entries, settings.SEARCH_PATIENCE)
        return index.saying(entries.filter(number__gt=unread), self.reader, self.query), bool(
            unread
        )
