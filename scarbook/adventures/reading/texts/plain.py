"""Plain text, which may have been copied from a PDF with its headers and page numbers."""

import re
from collections import Counter
from itertools import pairwise

from scarbook.adventures.reading.found import About, Doubts
from scarbook.adventures.reading.lines import (
    ENDS_SENTENCE,
    LEAST_HEADING,
    LETTERED,
    LEVEL,
    PARAGRAPH,
    WRAP,
    Line,
    bulleted,
    has_capitals,
    tidy,
    unwrap,
)

SHORTEST_PAGE = 20
"""In lines."""
PAGE_NUMBER = re.compile(r"(?:page |pagina |- )?(\d{1,3})(?: -| of \d+| di \d+)?", re.IGNORECASE)
HEADING = re.compile(r"[^\W\d][^\d.,:;!?|]{2,50}(?:\(\d?d\d+\))?", re.IGNORECASE)
HEXES = re.compile(r"^ {0,8}0\d{3}\b.*", re.MULTILINE)


def lines_of(text: str, doubts: Doubts) -> list[Line]:
    rows = [tidy(row) for row in HEXES.sub(_one_to_a_line, text).split("\n")]
    dropped = _furniture(rows)
    if headers := [rows[place] for place in sorted(dropped) if not rows[place].isdecimal()]:
        doubts[About.DROPPED] = headers
    lines: list[Line] = []
    apart = True
    for place, (row, below) in enumerate(pairwise(rows)):
        is_over_a_title = row.isdecimal() and HEADING.fullmatch(below) and below[0].isupper()
        if is_over_a_title and not (rows[place - 1] * bool(place) or {place, place + 1} & dropped):
            rows[place + 1] = f"{row} {below}"
            dropped.add(place)
    for place, row in enumerate(rows):
        if place not in dropped:
            lines += [Line(bulleted(row), PARAGRAPH if apart else None)] if row else []
            apart = not row
    for before, line in pairwise(lines) if has_capitals(lines) else ():
        broken = len(before.text) > 25 and not ENDS_SENTENCE.search(before.text[-6:])
        if broken and line.text[0].islower() and not LETTERED.match(line.text):
            line.gap = WRAP  # by a page's end, or by double spacing
    unwrap(lines)
    _mark_headings(lines, capitals_tell=not text.isupper())
    return lines


def _one_to_a_line(hexes: re.Match[str]) -> str:
    return re.sub(r"(?:\t|(?<!\.)  )(?=[0-6]\d{3}:? +[A-Z])", "\n", hexes[0])


def _mark_headings(lines: list[Line], *, capitals_tell: bool) -> None:
    for line, after in pairwise(lines):
        capitals = capitals_tell and line.text.isupper()
        if after.gap == WRAP and not capitals:
            continue
        if LEVEL.match(line.text) and line.gap != WRAP:
            line.rank = 2
        elif LETTERED.match(line.text) and not LETTERED.match(after.text):
            line.rank = 3 if capitals or line.gap != WRAP else 0
        elif HEADING.fullmatch(line.text) and line.gap != WRAP:
            if line is lines[0]:
                line.rank = 1
            elif capitals or line.gap == after.gap == PARAGRAPH:
                line.rank = 4
            elif line.gap == PARAGRAPH and len(line.text.split()) < 5:
                line.rank = LEAST_HEADING
        if line.rank:
            line.gap = after.gap = PARAGRAPH


def _furniture(rows: list[str]) -> set[int]:
    """Numbers that count up a page apart, and the lines that keep coming beside them."""
    last: dict[int, int] = {}
    numbers: set[int] = set()
    for place, row in enumerate(rows):
        if found := PAGE_NUMBER.fullmatch(row):
            before = last.get(int(found[1]) - 1, place)
            if place - before >= SHORTEST_PAGE:
                numbers |= {before, place}
            last[int(found[1])] = place
    beside = {
        next((at for at in near if 0 <= at < len(rows) and rows[at]), place)
        for place in numbers
        for near in ((place + 1, place + 2, place + 3), (place - 1, place - 2))
    }
    counts = Counter(_words(rows[place]) for place in beside - numbers)
    running = {words for words, count in counts.items() if count > max(1, len(numbers) // 3)}
    if len(numbers) < 3 and not running:
        return set()
    beside.add(0)
    return numbers | {place for place in beside if _words(rows[place]) in running}


def _words(row: str) -> str:
    """Left and right pages have a header's halves the other way round."""
    return " ".join(sorted(row.casefold().split()))
