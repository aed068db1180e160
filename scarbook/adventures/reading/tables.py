"""Rollable tables: rows that count up through a die's faces. Their words stay in the text too."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from scarbook.adventures.reading.found import About, Doubts, Row, Table
from scarbook.adventures.reading.lines import (
    ENDS_SENTENCE,
    LEAST_HEADING,
    PARAGRAPH,
    WRAP,
    Line,
    joined,
)

LONGEST_ROW = 14
"""In lines."""
SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 30, 100)
FACES = r"(\d{1,3})(?: ?(?:[-–—]{1,2}|,|to) ?(\d{1,3}))?"
ROW = re.compile(rf"(?:- )?{FACES}(?:\+?[.:)]? (?:[-–—|=] )?|[.:)](?=[^\W\d]))(?=\S)", re.I)
INLINE_ROW = re.compile(
    rf"(?:(?<![^,;:.] )(?<!\S)|(?<![^\s(])(?=[-–—\d(]{{1,8}}(?: ?[:=]|[.)]) ))"
    rf"\(?{FACES}(?: ?[:=]|[.)]| [-–—])? "
)
"""Punctuation stands before its faces, or after them."""
CAPTION = re.compile(r"[.!?] ")
DIE = re.compile(r"(?<![^\W_])([1-9]?)[dw](100|00|%|\d{1,2})(?!\w)", re.IGNORECASE)
ROLLED = re.compile(
    r"wandering|random|encounters|rumou?rs|\btable\b|\broll\b|erranti|incontri|dicerie|\bvoci\b"
    r"|tabella|casuali",
    re.IGNORECASE,
)


def tables_in(lines: Sequence[Line], doubts: Doubts) -> tuple[list[Table], set[int]]:
    """With the places of the lines that begin their rows, which are therefore no rooms."""
    tables: list[Table] = []
    taken: set[int] = set()
    done = 0
    for place in range(1, len(lines)):
        above = lines[max(done, place - 4) : place]
        starts = _starts(lines, place) if above else []
        if len(starts) > 1 and (table := _table(above, _rows(lines, starts), doubts)):
            tables.append(table)
            taken.update(starts)
            done = starts[-1] + 1
    return tables, taken


def inline_tables(text: str, title: str | None, doubts: Doubts) -> Iterator[Table]:
    """As in "Roll 1d6. 1: head, 2-4: leg, 5-6: arm", all on one line."""
    above = title or ""
    for line in filter(None, text.split("\n")):
        marks: list[re.Match[str]] = []
        for mark in INLINE_ROW.finditer(line):
            if marks and _faces(mark)[0] == _faces(marks[-1])[1] + 1:
                marks.append(mark)
            elif len(marks) < 2 and 0 < _faces(mark)[0] <= 3:
                marks = [mark]
        if len(marks) > 1:
            ends = [*(mark.start() for mark in marks[1:]), len(line)]
            rows = [
                Row(*_faces(mark), line[mark.end() : end].strip(" ,;"))
                for mark, end in zip(marks, ends, strict=True)
            ]
            lead = line[: marks[0].start()].strip(" (") or above
            yield from _inline(lead, title, rows, doubts)
        above = line


def _inline(lead: str, title: str | None, rows: list[Row], doubts: Doubts) -> Iterator[Table]:
    """The words that lead to it must name a die that fits, or call it a table."""
    span, caption = (rows[0].low, rows[-1].high), CAPTION.split(lead.rstrip(":. "))[-1]
    is_called = ROLLED.search(caption) and len(caption) < 80
    name = caption if is_called and not DIE.fullmatch(caption.rpartition(" ")[2]) else title
    if dice := [die for die, *faces in map(_die, DIE.finditer(lead)) if tuple(faces) == span]:
        yield Table(dice[0], name, rows)
    elif is_called and (table := _guessed(name, rows, doubts)):
        yield table


def _faces(row: re.Match[str]) -> tuple[int, int]:
    low, high = (100 if face == "00" else int(face) for face in (row[1], row[2] or row[1]))
    return low, max(low, high)


def _die(found: re.Match[str]) -> tuple[str, int, int]:
    count, sides = int(found[1] or 1), 100 if found[2] in ("%", "00") else int(found[2])
    return f"{count}d{sides}", count, count * sides


def _starts(lines: Sequence[Line], first: int) -> list[int]:
    found = ROW.match(lines[first].text)
    if not found or _faces(found)[0] > 3:
        return []
    starts: list[int] = []
    due = _faces(found)[0]
    for place in range(first, len(lines)):
        line = lines[place]
        if 0 < line.rank < LEAST_HEADING or (starts and place - starts[-1] > LONGEST_ROW):
            break
        if line.bold and not lines[first].bold and ROW.match(line.text):
            break  # the key of the next room
        if (row := ROW.match(line.text)) and _faces(row)[0] == due <= max(SIDES):
            starts.append(place)
            due = _faces(row)[1] + 1
        elif line.rank or (row and line.gap != WRAP and _faces(row)[0] == 1 and not line.nested):
            break
    return starts


def _rows(lines: Sequence[Line], starts: list[int]) -> list[Row]:
    end = starts[-1] + 1
    while end < len(lines) and lines[end].gap != PARAGRAPH and end - starts[-1] < LONGEST_ROW:
        if lines[end].gap != WRAP and not lines[end].nested:
            break
        end += 1
    rows = []
    for start, stop in zip(starts, [*starts[1:], end], strict=True):
        if row := ROW.match(lines[start].text):
            first = replace(lines[start], text=lines[start].text[row.end() :])
            rows.append(Row(*_faces(row), joined([first, *lines[start + 1 : stop]])))
    return rows


def _table(above: Sequence[Line], rows: list[Row], doubts: Doubts) -> Table | None:
    """The lines above must name a die that fits, or call it a table."""
    headings = [place for place, line in enumerate(above) if line.rank]
    above = above[headings[-1] if headings else -2 :]
    last = above[-1].text
    short = len(last) < 80 and not ENDS_SENTENCE.search(last.rstrip(":"))
    caption = short and above[-1].gap != WRAP
    title = above[0].text if headings else last.rstrip(":") if caption else None
    span = rows[0].low, rows[-1].high
    called = any(ROLLED.search(line.text) for line in above if line.rank or short)
    for line in reversed(above):
        for found in DIE.finditer(line.text):
            die, *faces = _die(found)
            ends = len(line.text) - found.end() < 3 or not found.start()
            asks = line.rank or ends or re.search(r"(?i)\b(?:roll|tira)", line.text)
            if tuple(faces) == span and (asks or called):
                return Table(die, title, rows)
    if (heads := DIE.match(last)) and short and _die(heads)[2] > 1:
        doubts.setdefault(About.UNFIT_DICE, []).append(title or last)
        return Table(_die(heads)[0], title, rows)
    return _guessed(title, rows, doubts, last) if called else None


def _guessed(title: str | None, rows: list[Row], doubts: Doubts, last: str = "") -> Table | None:
    sides = next((each for each in SIDES if rows[0].low * each == rows[-1].high), None)
    if not sides or len(rows) < 3:
        return None
    die = f"{rows[0].low}d{sides}"
    doubts.setdefault(About.GUESSED_DICE, []).append(f"{title or last} ({die})")
    return Table(die, title, rows)
