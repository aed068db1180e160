"""The log's lines. Facts never change, so a line is drawn once for each audience and state."""

from collections.abc import Iterable
from typing import Protocol

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.journal import cache
from campaigns.journal.models import Entry
from campaigns.journal.wording import worded
from campaigns.models import Member

STATES = ("quiet", "undone", "secret")


class Linker(Protocol):
    digest: str
    """Stands for all that its links depend on."""

    def link(self, html: str) -> str: ...


def identity(entry: Entry) -> str:
    return f"{entry.pk}.{entry.at.timestamp()}"  # SQLite gives an id again after a rollback


def told(entry: Entry, reader: Member) -> SafeString:
    """Return an entry's words."""
    key = cache.key("told", identity(entry), reader.is_gm)
    return SafeString(cache.drawn_once(key, lambda: worded(entry.facts_for(reader))))


def lines(entries: Iterable[Entry], reader: Member, linker: Linker) -> SafeString:
    """Return the entries as the items of a list, with their links."""
    whose = cache.key("line", reader.is_gm, linker.digest)

    def line(entry: Entry) -> str:
        offers_undo = entry.is_kept_by(reader) and entry.can_be_undone

        def draw() -> str:
            context = {"entry": entry, "words": told(entry, reader), "offers_undo": offers_undo}
            context["put_right_at"] = reader.is_gm and entry.public_facts.put_right_at
            context["states"] = [name for name in STATES if getattr(entry, name)]
            return linker.link(render_to_string("journal/line.html", context))

        state = f"{entry.undone:d}{entry.secret:d}{offers_undo:d}"
        return cache.drawn_once(f"{whose}.{identity(entry)}.{state}", draw)

    return SafeString("".join(map(line, entries)))
