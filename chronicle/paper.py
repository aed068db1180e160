"""Fitting lists onto ruled lines. Paper cannot scroll, so what is cut is counted, not hidden."""

import textwrap
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

# In millimetres, as in print.css.
HEADING = 6.5
PITCH = {"roomy": 5.2, "dense": 3.4}
LETTER = {"roomy": 1.5, "dense": 1.25}
BOX = 3.6


@dataclass(frozen=True)
class Line:
    text: str = ""
    lead: str = ""
    """A word in the margin, before the text."""
    tail: str = ""
    boxes: Sequence[bool] = ()
    """True for each that is marked."""
    runs_on: bool = False


@dataclass(frozen=True)
class Section:
    title: str
    rows: Sequence[Line]
    hint: str = ""
    spare: int = 1
    """Its share of the lines left over, which are for the pencil."""


@dataclass
class Fitted:
    section: Section
    lines: list[Line] = field(default_factory=list)
    left_out: int = 0
    is_shortened: bool = False


@dataclass(frozen=True)
class Column:
    density: str
    parts: list[Fitted]


def breadth(text: str) -> float:
    """In average letters."""
    return sum(
        2.1 if unicodedata.east_asian_width(c) in "WF" or c in "MW" else 1.4 if c.isupper() else 1
        for c in text
    )


def wrapped(row: Line, width: float, density: str) -> list[Line]:
    room = (width - BOX * len(row.boxes)) / LETTER[density] - breadth(row.lead + row.tail)
    letters = room * len(row.text) / (breadth(row.text) or 1)
    first, *rest = textwrap.wrap(row.text, max(8, int(letters))) or [""]
    return [replace(row, text=first), *(Line(text, runs_on=True) for text in rest)]


def fit(sections: Sequence[Section], width: float, height: float) -> Column:
    """Small type is tried first, then cutting. The sections come most important first."""
    for density, pitch in PITCH.items():
        room = int((height - HEADING * len(sections)) / pitch)
        rows = [[wrapped(row, width, density) for row in each.rows] for each in sections]
        needs = [sum(map(len, each)) for each in rows]
        if sum(needs) + sum(bool(each.spare) for each in sections) <= room:
            break
    # Every row has its first line before any has a second, and no section goes unmentioned.
    shares = [0] * len(sections)
    for wanted in ([min(n, 2) for n in needs], [len(each) for each in rows], needs):
        for place, want in enumerate(wanted):
            shares[place] += max(0, min(want - shares[place], room - sum(shares)))
    parts = [cut(*each) for each in zip(sections, rows, shares, strict=True)]
    takers = [part for part in parts for _ in range(part.section.spare)] or parts
    for line in range(room - sum(shares)):
        takers[line % len(takers)].lines.append(Line())
    return Column(density, parts)


def cut(section: Section, rows: list[list[Line]], share: int) -> Fitted:
    kept = rows if len(rows) <= share else rows[: share - 1]  # the count needs a line
    part = Fitted(section, left_out=len(rows) - len(kept), is_shortened=len(kept) < len(rows))
    further = share - len(kept) - bool(part.left_out)
    for row in kept:
        lines = row[: 1 + further]
        further -= len(lines) - 1
        if len(lines) < len(row):
            lines[-1] = replace(lines[-1], text=f"{lines[-1].text}…")
            part.is_shortened = True
        part.lines += lines
    return part
