"""Foes that come as data and not as prose: rows of a table, and YAML or JSON records."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from foes.statblocks import titles
from foes.statblocks.fields import LONGEST_VALUE, Field
from foes.statblocks.labels import KIND_OF, STRENGTH, Kind, key

NAME_KEYS = ("name", "nome")
TOTALS = ("total", "totals", "totale", "totali")
LONGEST_ROW = 5000
HIT_DICE_COLUMN = re.compile(r"(?i)(?:[dv]|dic?e|vita)[ .:\"]{0,9}(?:[\t,;]|$)")
"""The end of such a cell, without which a line is not worth cutting up."""
PAIR = re.compile(
    r'"(?P<key>[^"\n]{1,30})"\s{0,3}:\s{0,3}'
    r'(?P<value>"(?:[^"\n\\]|\\.){0,3000}+"|\[[^\[\]{}]{0,100}\]|[^\s,{}\[\]"]{1,30})'
    r"|^(?P<yaml_key>(?: ?- | )?[a-z][a-z0-9]{0,29}):(?P<yaml_value>.*)",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Draft:
    title: titles.Title
    fields: list[Field]
    end: int

    @property
    def start(self) -> int:
        return self.title.start


def blanked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """Every other character keeps its place. The spans are in order."""
    pieces: list[str] = []
    done = 0
    for start, end in spans:
        pieces += text[done:start], re.sub(".", " ", text[start:end])
        done = end
    return "".join(pieces) + text[done:]


def _draft(start: int, end: int, name: str, pairs: Iterable[tuple[str, str]]) -> Draft:
    fields = [
        Field(KIND_OF[key(label)], start, end, label, value[:LONGEST_VALUE], True)
        for label, value in pairs
        if value and key(label) in KIND_OF
    ]
    return Draft(titles.title(start, name[:LONGEST_VALUE]), fields, end)


def take_records(text: str) -> tuple[list[Draft], str]:
    """Those with a `name` key, and the text with them blanked."""
    found = []
    for record in _records(text):
        pairs = {_key(each): _value(each) for each in reversed(record)}
        name = next((pairs[each] for each in NAME_KEYS if each in pairs), None)
        draft = _draft(record[0].start(), record[-1].end(), name or "", pairs.items())
        if name and len(draft.fields) > 1 and STRENGTH & {each.kind for each in draft.fields}:
            found.append(draft)
    return found, blanked(text, ((each.start, each.end) for each in found))


def _key(pair: re.Match[str]) -> str:
    return key(pair["key"] or pair["yaml_key"])


def _value(pair: re.Match[str]) -> str:
    value = (pair["value"] or pair["yaml_value"]).strip()
    if value[:1] + value[-1:] in ('""', "''", "[]"):
        value = value[1:-1]
    return "" if value == "null" else " ".join(value.split())


def _records(text: str) -> Iterator[list[re.Match[str]]]:
    """One ends at an empty line, or where its first key comes again."""
    record: list[re.Match[str]] = []
    for pair in PAIR.finditer(text):
        if record:
            gap = text[record[-1].end() : pair.start()]
            again = pair.group("key", "yaml_key") == record[0].group("key", "yaml_key")
            if again or "\n\n" in gap or len(gap) > LONGEST_VALUE:
                yield record
                record = []
        record.append(pair)
    if record:
        yield record


def take_tables(text: str) -> tuple[list[Draft], str]:
    """Rosters with labels across the top and a foe on each row, and the text with those blanked."""
    rows: list[Draft] = []
    kept: list[str] = []
    header: list[str] = []
    column: int | None = 0
    start, divider, after_gap = 0, "\t", False
    for line in text.split("\n"):
        end = start + len(line)
        if heads := _as_header(line):
            header, column, divider = heads
        elif not line.strip():
            pass  # an empty row only spaces the others out
        elif header and not _is_row(cells := _cells(line, divider), header, after_gap):
            header = []
        elif header and column is None:
            rows.append(_draft(start, end, "", zip(header, cells, strict=True)))
        elif (
            header
            and column is not None
            and any(map(str.isalpha, cells[column]))
            and key(cells[column]) not in TOTALS
        ):
            pairs = list(zip(header, cells, strict=True))
            rows.append(_draft(start, end, pairs.pop(column)[1], pairs))
        kept.append(" " * len(line) if header else line)
        start, after_gap = end + 1, not line.strip()
    return rows, "\n".join(kept)


def _is_row(cells: list[str], header: list[str], after_gap: bool) -> bool:
    """After a gap it must have hit dice, since a sentence may have as many commas by chance."""
    if len(cells) != len(header):
        return False
    kinds = [KIND_OF.get(key(label)) for label in header]
    return not after_gap or cells[kinds.index(Kind.HIT_DICE)][:1].isnumeric()


def _cells(line: str, divider: str) -> list[str]:
    if divider == "\t":
        return [cell.strip() for cell in line.strip().split("\t")]
    return [cell.strip() for cell in next(csv.reader([line[:LONGEST_ROW]], delimiter=divider))]


def _as_header(line: str) -> tuple[list[str], int | None, str] | None:
    """Its cells, the column of names if it has one, and what divides them."""
    divider = max("\t,;", key=line.count)
    if line.count(divider) < 2 or not HIT_DICE_COLUMN.search(line):
        return None
    cells = _cells(line, divider)
    keys = [key(cell) for cell in cells]
    kinds = [KIND_OF.get(each) for each in keys]
    column = next((place for place, each in enumerate(keys) if each in NAME_KEYS), None)
    mostly_labels = divider == "\t" and sum(map(bool, kinds)) > max(len(cells) // 2, 1)
    if divider == "\t" and Kind.HIT_DICE in kinds and all(kinds):
        return cells, None, divider
    if Kind.HIT_DICE in kinds[1:] and (column is not None or mostly_labels):
        return cells, column or 0, divider
    return None
