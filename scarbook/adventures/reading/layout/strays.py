"""What is on a PDF's pages but not of its text: running headers, page numbers and map labels."""

import re
from collections import defaultdict
from collections.abc import Iterator

from scarbook.adventures.reading.layout.rows import lines_up, rows_of
from scarbook.adventures.reading.layout.runs import Run, Sheet
from scarbook.adventures.reading.lines import tidy

MARGIN = 0.11
"""Of a page's height."""
LARGER = 1.12
MOST_NEIGHBOURS = 30
NUMBERED = re.compile(r"(?:room|area|stanza|level|livello|hex) \d", re.IGNORECASE)
FOLIO = re.compile(r"(?:^|page |pagina |[-–—·•|] )(\d+)(?: ?(?:/|of|di) ?\d+| [-–—])?$", re.I)
SIGN = re.compile(r"[^\W\d]?\d{1,4}[^\W\d]?\.?|[^\W\d]|\W")


def drop_furniture(sheets: list[Sheet], body: float) -> list[str]:
    """Drop the rows at the top or foot that repeat or count the pages, and return their words.

    A stat block's last line may repeat too, but at a height where other pages have their text.
    """
    seen: defaultdict[tuple[str, int], dict[int, list[Run]]] = defaultdict(dict)
    written: defaultdict[int, set[int]] = defaultdict(set)
    named: list[Run] = []
    for number, sheet in enumerate(sheets):
        for run in sheet.runs:
            written[_height(run, sheet)].add(number)
        for row in _edge_rows(sheet):
            mates = [run for run in row[:5] if run.text.count(" ") < 8]  # prose is no header
            for run in row:
                folio = FOLIO.search(run.text[-80:]) if run.size < body else None
                if folio and folio[1] == str(number + 1):
                    named += mates  # it need not repeat, as on an only page
                marks = [run.text.casefold()]
                is_high = 2 * run.y < sheet.edges.top + sheet.edges.bottom
                if not ((is_high and run.size >= LARGER * body) or NUMBERED.match(run.text)):
                    marks += _counting_from(number, run.text)
                for mark in marks:
                    seen[mark, _height(run, sheet)][number] = [run, *mates]
    repeated: defaultdict[int, list[tuple[int, list[Run]]]] = defaultdict(list)
    for (mark, height), rows in seen.items():
        few = 6 if any(map(str.isalpha, mark)) else 4  # bare numbers often count up by chance
        repeated[height] += rows.items() if len(rows) >= (2 if len(sheets) < few else 3) else ()
    dropped = {
        id(run): run.text
        for height, rows in repeated.items()
        if 2 * len(dict(rows)) > len(written[height])
        for _, row in rows
        for run in row
    } | {id(run): run.text for run in named}
    for sheet in sheets:
        sheet.runs = [run for run in sheet.runs if id(run) not in dropped]
    return [tidy(text) for text in dropped.values() if any(map(str.isalpha, text))]


def _height(run: Run, sheet: Sheet) -> int:
    """Return a coarse distance from the nearer of top and foot, or 0 for what is aside."""
    y = min(run.y - sheet.edges.top, run.y - sheet.edges.bottom, key=abs)
    return 0 if _is_aside(run, sheet) else round(y / 8)


def _is_aside(run: Run, sheet: Sheet) -> bool:
    """Tell whether it is turned another way, or at the very side of the page."""
    inset = min(run.right - sheet.edges.left, sheet.edges.right - run.left)
    return run.turn != sheet.turn or inset < (sheet.edges.right - sheet.edges.left) / 20


def _counting_from(page: int, text: str) -> Iterator[str]:
    numbers = list(re.finditer(r"\d{1,4}", text))
    for number in numbers[:1] + numbers[-2:]:
        yield f"{text[: number.start()]}<{int(number[0]) - page}>{text[number.end() :]}"


def _edge_rows(sheet: Sheet) -> Iterator[list[Run]]:
    """Yield what is aside, and the rows in the margins that are apart from the text."""
    yield from ([run] for run in sheet.runs if _is_aside(run, sheet))
    rows = rows_of([run for run in sheet.runs if not _is_aside(run, sheet)])
    margin = MARGIN * (sheet.edges.bottom - sheet.edges.top)
    for side, inwards in ((sheet.edges.top, rows[:4]), (sheet.edges.bottom, rows[::-1][:4])):
        for at, row in enumerate(inwards[:3]):
            if abs(row[0].y - side) > margin:
                break
            after = inwards[at + 1 :]
            if not after or abs(after[0][0].y - row[0].y) > 1.4 * min(after[0][0].size, 12):
                yield from inwards[: at + 1]


def without_labels(lines: list[Run]) -> tuple[list[Run], list[str]]:
    """Return the lines but for numbers that stand alone, and the few words among them.

    Return what those say too, unless they are in the margin.
    """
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
    on_a_map = [line for line in numbers if any(map(str.isalnum, line.text))]
    words = [line for line in alone if id(line) not in signs and _is_among(line, on_a_map)]
    gone = {id(line) for line in numbers + words}
    words += [line for line in numbers if MARGIN < line.spot.top < 1 - MARGIN]
    return [line for line in lines if id(line) not in gone], [line.text for line in words]


def _goes_with(line: Run, other: Run) -> bool:
    """Tell whether it heads the other line, or follows it. A map's numbers are drawn apart."""
    step, size = other.y - line.y, max(line.size, other.size)
    in_turn = abs(other.drawn.start - line.drawn.start) < 20
    if other.is_row and in_turn and abs(step) < 3 * size:
        return True  # a cell
    if line.is_row or not all(map(SIGN.fullmatch, line.text.split())):
        return size / 2 < abs(step) < (5 if line.is_row else 3) * size and line.overlaps(other)
    is_close = size / 2 < step < 3 * size or size / 2 < -step < 1.8 * size
    return (
        is_close and lines_up(line, other, 2 if in_turn else 0.03) and line.size > 0.8 * other.size
    )


def _is_among(line: Run, numbers: list[Run]) -> bool:
    """Tell whether it is on a map, which reaches a little beyond its numbers."""
    near = [
        each for each in numbers[:200] if abs(each.y - line.y) + abs(each.left - line.left) < 200
    ]
    return len(near) > 2 and line.size < 1.3 * max(each.size for each in near)
