"""The log as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from datetime import tzinfo

from django.utils import translation
from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaigns.journal.models import Entry
from campaigns.journal.sessions import Calendar
from campaigns.models import Member

FORMULA_STARTS = tuple("=+-@＝＋－＠")
FORMULA_SIGN = re.compile("|".join(map(re.escape, FORMULA_STARTS)))
MODIFIER = re.compile(r"\s*[+-]\d[\d%d]*(\s+[^\W\d]|[\s.]*$)")
"""As in "+1 morale", which no spreadsheet can run."""
CHUNK = 32_000


def looks_like_formula(text: str) -> bool:
    return text.lstrip(' \t\r\n"').startswith(FORMULA_STARTS)


def inert(cell: object, delimiter: str) -> object:
    """A spreadsheet runs what starts like a formula, and one set up abroad cuts cells elsewhere."""
    if not (isinstance(cell, str) and FORMULA_SIGN.search(cell)):
        return cell
    other = "," if delimiter == ";" else ";"
    first, *rest = cell.split(other)
    rest = [f"'{e}" if looks_like_formula(e) and not MODIFIER.match(e) else e for e in rest]
    return other.join([f"'{first}" if looks_like_formula(first) else first, *rest])


def row(entry: Entry, line: str, member: Member, calendar: Calendar, zone: tzinfo) -> list[object]:
    facts, session = entry.facts_for(member), calendar.session_of(entry.number)
    values = facts.context()
    return [
        entry.number,
        session and session.number,
        f"{entry.at.astimezone(zone):%Y-%m-%d %H:%M:%S}",
        entry.author,
        facts.character,
        entry.kind,
        line,
        *(values.get(name) for name in ("action", "threshold", "own", "other", "outcome")),
        int(entry.undone),
    ]


def lines(
    entries: Iterable[tuple[Entry, str]], member: Member, zone: tzinfo, language: str
) -> Iterator[str]:
    """Write the file in pieces, given each entry with its wording in that language."""
    with translation.override(language):
        # Excel needs the mark to read UTF-8, and a semicolon wherever the comma marks decimals.
        buffer = io.StringIO()
        buffer.write("\ufeff")
        delimiter = ";" if get_format("DECIMAL_SEPARATOR") == "," else ","
        writer = csv.writer(buffer, delimiter=delimiter)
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
        for entry, line in entries:
            cells = row(entry, line, member, calendar, zone)
            writer.writerow([inert(cell, delimiter) for cell in cells])
            if buffer.tell() > CHUNK:
                yield buffer.getvalue()
                buffer.seek(0)
                buffer.truncate()
        yield buffer.getvalue()
