"""From a page's phrases to its lines: a table's cells come together, and columns stay apart."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from scarbook.adventures.reading.layout.runs import Run, join

NARROWEST_COLUMN = 8
"""In ems."""
TALLEST_CELL = 4
"""In lines."""
ROWS_AROUND = 16
MARKER = re.compile(r"\(?(?:[A-Z]?\d{1,4}(?: ?[-–] ?\d{1,3})?[a-z]?[.:)]?|\w[.)]|\W)")
Row = list[Run]


def rows_of(runs: list[Run]) -> list[Row]:
    """Return the runs that are level with each other, from the top left."""
    rows: list[Row] = []
    for run in sorted(runs, key=lambda run: run.y):
        if rows and run.y - rows[-1][0].y < 0.35 * min(run.size, rows[-1][0].size):
            rows[-1].append(run)
        else:
            rows.append([run])
    return [sorted(row, key=lambda run: run.left) for row in rows]


def whole_lines(runs: list[Run]) -> Iterator[Run]:
    rows = rows_of(list(_with_whole_cells(runs)))
    for at, row in enumerate(rows):
        lines = [[[row[0]]]]
        for before, run in pairwise(row):
            gap = (run.left - before.right) / run.size
            in_turn = before.drawn.stop == run.drawn.start
            is_marked = MARKER.fullmatch(before.text) and len(lines[-1]) == len(lines[-1][0]) == 1
            if not (in_turn or is_marked or -0.5 < gap < 0.35):
                lines.append([[run]])
                continue
            left, right = _flanks(rows, at, before, run)
            if is_marked and not in_turn:
                belongs = _marks(left, run)
            else:
                belongs = not _are_columns(left, right)
            if not belongs:
                lines.append([[run]])
            elif len(left) > 1 and sum(lines_up(run, each) for each in right) > 1 + (gap < 2):
                lines[-1].append([run])
            else:
                lines[-1][-1].append(run)
        yield from (_line([join(cell) for cell in cells]) for cells in lines)


def _with_whole_cells(runs: list[Run]) -> Iterator[Run]:
    """Make one run of a cell that wraps, which shows by the cell drawn beside it in turn."""
    stacks = [runs[:1]] if runs else []
    for before, run in pairwise(runs):
        if 0.5 < (run.y - before.y) / run.size < 1.7 and lines_up(before, run):
            stacks[-1].append(run)
        else:
            stacks.append([run])
    narrow = [all(run.width < NARROWEST_COLUMN * run.size for run in stack) for stack in stacks]
    for at, stack in enumerate(stacks):
        first = stack[0]
        has_next = at + 1 < len(stacks) and _is_next_cell(first, stacks[at + 1][0])
        is_last = at and _is_next_cell(stacks[at - 1][0], first)
        is_cell = (has_next and (narrow[at] or narrow[at + 1])) or (is_last and narrow[at])
        if is_cell and max(len(stack), len(stacks[at + 1 if has_next else at - 1])) <= TALLEST_CELL:
            yield replace(join(stack), y=first.y, right=max(run.right for run in stack))
        else:
            yield from stack


def _is_next_cell(one: Run, other: Run) -> bool:
    return abs(one.y - other.y) < one.size / 10 and one.right < other.left


def _marks(flank: Row, run: Run) -> bool:
    """Tell whether a number or a bullet, though drawn apart, begins this line and is no map's."""
    marker, *others = flank
    near = -1 < run.left - marker.right < 4 * run.size and abs(run.y - marker.y) < run.size / 10
    is_set = not marker.text.isalnum() or any(lines_up(marker, other) for other in others)
    return near and is_set and marker.size > 0.7 * run.size and not MARKER.fullmatch(run.text)


def lines_up(one: Run, other: Run, ems: float = 0.1) -> bool:
    """Tell whether they share an edge or a centre."""
    left, right = one.left - other.left, one.right - other.right
    return min(abs(left), abs(right), abs(left + right)) < ems * one.size


def _line(cells: list[Run]) -> Run:
    barred = len(cells) > 2 and not any(cell.text.endswith(":") for cell in cells)
    return replace(join(cells, " | " if barred else " "), is_row=len(cells) > 1)


def _flanks(rows: list[Row], at: int, one: Run, other: Run) -> tuple[Row, Row]:
    """Return what stands above and below each of two neighbours, until something spans both."""
    left, right = [one], [other]
    for around in (rows[max(0, at - ROWS_AROUND) : at][::-1], rows[at + 1 : at + ROWS_AROUND]):
        for row in around:
            middle = bisect_left(row, one.right, key=lambda run: run.left)
            near = row[max(0, middle - 1) : middle + 3]
            under_one = [run for run in near if run.overlaps(one) and run.left < one.right - 1]
            if any(run.right > other.left + 1 for run in under_one):
                break
            left += under_one
            right += [run for run in near if run.overlaps(other) and run.right > other.left + 1]
    return left, right


def _are_columns(*flanks: Row) -> bool:
    """Columns have lines of several words, where one side of a table has short cells."""
    wide = [sum(run.width > NARROWEST_COLUMN * run.size for run in flank) for flank in flanks]
    return all(
        len(flank) > 1 and 3 * count >= min(len(flank), 12)
        for flank, count in zip(flanks, wide, strict=True)
    )
