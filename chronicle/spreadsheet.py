"""The log as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator
from datetime import tzinfo

from django.utils import translation
from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from base.prose import plain
from campaigns.models import Member
from journal.models import Entry
from journal.sessions import Calendar
from journal.wording import worded

FORMULA_STARTS = tuple("=+-@＝＋－＠")
CHUNK = 32_000


def inert(cell: object) -> object:
    """A spreadsheet runs what starts like a formula, even after spaces or another separator."""
    if not isinstance(cell, str):
        return cell
    for separator in ",;":
        parts = cell.split(separator)
        cell = separator.join(
            f"'{part}" if part.lstrip(' \t\r\n"').startswith(FORMULA_STARTS) else part
            for part in parts
        )
    return cell


def row(entry: Entry, member: Member, calendar: Calendar, zone: tzinfo) -> list[object]:
    facts, session = entry.facts_for(member), calendar.session_of(entry.number)
    values = facts.context()
    return [
        entry.number,
        session and session.number,
        f"{entry.at.astimezone(zone):%Y-%m-%d %H:%M:%S}",
        entry.author,
        facts.character,
        entry.kind,
        plain(worded(facts)),
        *(values.get(name) for name in ("action", "threshold", "own", "other", "outcome")),
        int(entry.undone),
    ]


def lines(entries: Iterable[Entry], member: Member, zone: tzinfo, language: str) -> Iterator[str]:
    with translation.override(language):
        # Excel needs the mark to read UTF-8, and a semicolon wherever the comma marks decimals.
        buffer = io.StringIO()
        buffer.write("\ufeff")
        writer = csv.writer(
            buffer, delimiter=";" if get_format("DECIMAL_SEPARATOR") == "," else ","
        )
        heads = [_("Entry"), _("Session"), _("Time"), _("By"), _("Character"), _("Kind"), _("Text")]
        heads += [
            _("Action"),
            _("Under"),
            _("Own die"),
            _("Other die"),
            _("Outcome"),
            pgettext("column", "Undone"),
        ]
        writer.writerow(heads)
        calendar = Calendar(member)
        for entry in entries:
            writer.writerow(map(inert, row(entry, member, calendar, zone)))
            if buffer.tell() > CHUNK:
                yield buffer.getvalue()
                buffer.seek(0)
                buffer.truncate()
        yield buffer.getvalue()
