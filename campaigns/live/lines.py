"""The log's lines. Facts never change, so a line is drawn once for each audience and state."""

from collections.abc import Callable

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.journal import cache
from campaigns.journal.models import Entry
from campaigns.journal.wording import worded
from campaigns.models import Member


def once(entry: Entry, reader: Member, draw: Callable[[], str], *state: object) -> SafeString:
    key = cache.key(entry.pk, entry.at.timestamp(), reader.is_gm, *state)
    if found := cache.find(key):
        return SafeString(found[0])
    html = draw()
    cache.keep(key, html)
    return SafeString(html)


def told(entry: Entry, reader: Member) -> SafeString:
    """An entry's words."""
    return once(entry, reader, lambda: worded(entry.facts_for(reader)))


def line(entry: Entry, reader: Member) -> SafeString:
    offers_undo = entry.can_be_undone and entry.is_kept_by(reader)

    def draw() -> str:
        context = {"entry": entry, "words": told(entry, reader), "offers_undo": offers_undo}
        context["states"] = [name for name in ("quiet", "undone", "secret") if getattr(entry, name)]
        return render_to_string("journal/line.html", context)

    return once(entry, reader, draw, entry.undone, entry.secret, offers_undo)
