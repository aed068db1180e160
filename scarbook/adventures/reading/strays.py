"""What is on a PDF's pages but not of its text: running headers, page numbers and map labels."""

import re
from collections import defaultdict
from collections.abc import Iterator

from scarbook.adventures.reading.lines import tidy
from scarbook.adventures.reading.rows import rows_of
from scarbook.adventures.reading.runs import Run, Sheet

MARGIN = 0.11
"""Of a page's height."""
LARGER = 1.12
MOST_NEIGHBOURS = 30
NUMBERED = re.compile(r"(?:room|area|stanza|level|livello|hex) \d", re.IGNORECASE)
SIGN = re.compile(r"[^\W\d]?\d{1,4}[^\W\d]?\.?|[^\W\d]|\W")


def drop_furniture(sheets: list[Sheet], body: float) -> list[str]:
    """A row at the top or foot goes if some of it is on other pages too, or counts the pages."""
    seen: defaultdict[tuple[object, ...], list[tuple[int, list[Run]]]] = defaultdict(list)
    least = 2 if len(sheets) < 6 else 3
    dropped: dict[int, str] = {}
    for _ in range(2):  # a footer may stand above the page's number
        for number, sheet in enumerate(sheets):
            for row in _edge_rows(sheet):
                for run in row:
                    marks = {run.text.casefold()}
                    is_high = 2 * run.y < sheet.edges.top + sheet.edges.bottom
                    if not ((is_high and run.size >= LARGER * body) or NUMBERED.match(run.text)):
                        marks.add(_counting_from(number, run.text))
                    for mark in marks:
                        seen[mark, round(run.spot.top * 100)].append((number, row))
        rows = [row for on in seen.values() if len(dict(on)) >= least for _, row in on]
        dropped |= {id(run): run.text for row in rows for run in row}
        for sheet in sheets:
            sheet.runs = [run for run in sheet.runs if id(run) not in dropped]
    return [tidy(text) for text in dropped.values() if not text.isdecimal()]


def _counting_from(page: int, text: str) -> str:
    return re.sub(r"\d{1,4}", lambda number: f"<{int(number[0]) - page}>", text, count=1)


def _edge_rows(sheet: Sheet) -> Iterator[list[Run]]:
    """Yield what is turned aside, and the rows in the margins that are apart from the text."""
    yield from ([run] for run in sheet.runs if run.turn != sheet.turn)
    rows = rows_of([run for run in sheet.runs if run.turn == sheet.turn])
    margin = MARGIN * (sheet.edges.bottom - sheet.edges.top)
    for side, inwards in ((sheet.edges.top, rows[:3]), (sheet.edges.bottom, rows[::-1][:3])):
        for at, row in enumerate(inwards):
            if abs(row[0].y - side) > margin:
                break
            after = inwards[at + 1 :]
            if not after or abs(after[0][0].y - row[0].y) > 1.6 * min(after[0][0].size, 12):
                yield from inwards[: at + 1]
                break


def without_labels(lines: list[Run]) -> tuple[list[Run], list[str]]:
    """Return the lines but for numbers that stand alone, and the few words among them."""
    lines = sorted(lines, key=lambda line: line.y)
    signs = {id(line) for line in lines if all(map(SIGN.fullmatch, line.text.split()))}
    alone = []
    for at, line in enumerate(lines):
        if id(line) in signs or len(line.text.split()) < 6:
            around = lines[max(0, at - MOST_NEIGHBOURS) : at + MOST_NEIGHBOURS]
            if any(id(other) not in signs and _goes_with(line, other) for other in around):
                signs.discard(id(line))
            else:
                alone.append(line)
    numbers = [line for line in alone if id(line) in signs]
    words = [line for line in alone if id(line) not in signs and _is_among(line, numbers)]
    gone = {id(line) for line in numbers + words}
    return [line for line in lines if id(line) not in gone], [line.text for line in words]


def _goes_with(line: Run, other: Run) -> bool:
    """Tell whether it heads the other line, or follows it."""
    step, size = other.y - line.y, max(line.size, other.size)
    left, right = line.left - other.left, line.right - other.right
    lines_up = min(abs(left), abs(right), abs(left + right)) < (2 * size if line.is_row else size)
    is_close = size / 2 < step < 3 * size or size / 2 < -step < 1.8 * size
    is_wordy = len(line.text) > 4 and line.overlaps(other)
    return is_close and (lines_up or is_wordy) and line.size > 0.8 * other.size * (not is_wordy)


def _is_among(line: Run, numbers: list[Run]) -> bool:
    """Tell whether it is on a map, which reaches a little beyond its numbers."""
    near = [
        each for each in numbers[:200] if abs(each.y - line.y) + abs(each.left - line.left) < 200
    ]
    return len(near) > 2 and line.size < 1.3 * max(each.size for each in near)
