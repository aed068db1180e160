"""From the runs on a PDF's pages to lines: margins, columns, paragraphs and headings."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from functools import partial
from itertools import pairwise
from statistics import median

from scarbook.adventures.reading.found import About, Doubts
from scarbook.adventures.reading.glyphs import Run, Sheet
from scarbook.adventures.reading.lines import LEAST_HEADING, PARAGRAPH, Line, tidy, unwrap

MARGIN = 0.11
"""Of a page's height."""
SMALL_PRINT = 7
"""In points."""
LARGER = 1.12
SENTENCE = re.compile(r"(?:\S+ ){5}.*[.,]$")
NUMBERED = re.compile(r"(?:room|area|stanza|level|livello|hex) \d", re.IGNORECASE)


def lines_of(sheets: list[Sheet], doubts: Doubts) -> list[Line]:
    sizes: Counter[float] = Counter()
    for run in (run for sheet in sheets for run in sheet.runs):
        sizes[round(run.size, 1)] += len(run.text)
    if not sizes:
        return []
    # A licence in small print may well be the longest text.
    legible = Counter({size: length for size, length in sizes.items() if size >= SMALL_PRINT})
    common = [size for size, length in legible.items() if length > legible.total() / 4]
    body = max(common, default=(legible or sizes).most_common(1)[0][0])
    if headers := _drop_furniture(sheets, body):
        doubts[About.DROPPED] = headers
    if blank := [str(number) for number, sheet in enumerate(sheets, 1) if not sheet.runs]:
        doubts[About.BLANK_PAGES] = blank
    across = [_is_drawn_across(sheet) for sheet in sheets]
    mostly = 2 * sum(across) >= len(sheets)  # a short last page shows too little to tell
    ordered = (
        _by_column(s) if a or mostly else s.runs for s, a in zip(sheets, across, strict=True)
    )
    runs = [run for page in ordered for run in _whole_lines(page) if tidy(run.text)]
    if not any(map(str.isalpha, "".join(run.text for run in runs))):
        return []
    if unnamed := [run.text for run in runs if "\ufffd" in run.text]:
        doubts[About.LOST_LETTERS] = re.findall(r"\w*\ufffd\w*", " ".join(unnamed))
    if 2 * sum(len(run.bold) for run in runs) > sum(len(run.text) for run in runs):
        runs = [replace(run, bold="") for run in runs]
    return _lines(runs, body)


def _drop_furniture(sheets: list[Sheet], body: float) -> list[str]:
    """A row at the top or foot goes if some of it is on other pages too, or counts the pages."""
    seen: defaultdict[tuple[object, ...], list[tuple[int, list[Run]]]] = defaultdict(list)
    for number, sheet in enumerate(sheets):
        for row in _edge_rows(sheet):
            for run in row:
                marks = {run.text.casefold()}
                may_head = run.size >= LARGER * body and run.y > sheet.height / 2
                if not (may_head or NUMBERED.match(run.text)):
                    marks.add(_counting_from(number, run.text))
                for mark in marks:
                    seen[mark, round(run.y / 8)].append((number, row))
    least = 2 if len(sheets) < 6 else 3
    rows = [row for on in seen.values() if len(dict(on)) >= least for _, row in on]
    dropped = {id(run): run.text for row in rows for run in row}
    for sheet in sheets:
        sheet.runs = [run for run in sheet.runs if id(run) not in dropped]
    return [tidy(text) for text in dropped.values() if not text.isdecimal()]


def _counting_from(page: int, text: str) -> str:
    return re.sub(r"\d{1,4}", lambda number: f"<{int(number[0]) - page}>", text, count=1)


def _edge_rows(sheet: Sheet) -> list[list[Run]]:
    """The highest and the lowest, if they are in the margin and apart from the text."""
    rows = []
    for side in (0, sheet.height):
        edge = min((abs(run.y - side) for run in sheet.runs), default=sheet.height)
        row = [run for run in sheet.runs if abs(run.y - side) - edge <= run.size / 2]
        close = [run for run in sheet.runs if abs(run.y - side) - edge <= 1.6 * min(run.size, 12)]
        if edge < MARGIN * sheet.height and len(close) == len(row):
            rows.append(row)
    return rows


def _side(sheet: Sheet, run: Run) -> int:
    """Left is -1 and right is 1. What spans both columns is 0."""
    middle, slack = sheet.width / 2, sheet.width / 25
    return 1 if run.left > middle - slack else -(run.right < middle + slack)


def _is_drawn_across(sheet: Sheet) -> bool:
    """The order of drawing is the order of reading, unless prose keeps crossing the gutter."""
    placed = [(side, len(run.text)) for run in sheet.runs if (side := _side(sheet, run))]
    crossings = sum(one != other for (one, _), (other, _) in pairwise(placed))
    return crossings >= max(4, len(placed) // 4) and all(
        median(length for side, length in placed if side == each) >= 15 for each in (-1, 1)
    )


def _by_column(sheet: Sheet) -> list[Run]:
    side = partial(_side, sheet)
    ordered: list[Run] = []
    band: list[Run] = []
    for run in sorted(sheet.runs, key=lambda run: (-round(run.y), run.left)):
        if side(run):
            band.append(run)
        else:
            ordered += [*sorted(band, key=side), run]
            band = []
    return ordered + sorted(band, key=side)


def _whole_lines(runs: list[Run]) -> list[Run]:
    """A table's cells come together again."""
    lines: list[Run] = []
    for run in runs:
        last = lines[-1] if lines else None
        if last and abs(last.y - run.y) < run.size / 2 and run.left > last.right:
            bold = f"{last.bold} {run.bold}".strip() if last.bold == last.text else last.bold
            lines[-1] = replace(run, text=f"{last.text} {run.text}", left=last.left, bold=bold)
            lines[-1].spot |= last.spot
        else:
            lines.append(run)
    return lines


def _lines(runs: list[Run], body: float) -> list[Line]:
    steps = Counter(round(one.y - other.y) for one, other in pairwise(runs) if one.y > other.y)
    leading = min([*(step for step, _ in steps.most_common(1)), 1.6 * body])
    large = sorted({round(run.size) for run in runs if run.size > LARGER * body}, reverse=True)
    lines: list[Line] = []
    for before, run in pairwise([runs[0], *runs]):
        line = Line(tidy(run.text), bold=tidy(run.bold), spot=run.spot)
        step = before.y - run.y
        if step > 1.2 * leading + 0.5:
            line.gap = PARAGRAPH
        words = len(line.text) < 80 and bool(re.search(r"[^\W\d]{2}|^\w{1,3}\.?$", line.text))
        words = words and not (line.text.isdecimal() and run.size < LARGER * body)
        if words and run.size > LARGER * body and not SENTENCE.search(line.text):
            line.rank = min(large.index(round(run.size)) + 1, LEAST_HEADING - 1)
        elif (
            words and (line.bold == line.text or line.text.isupper()) and line.text[-1] not in ".,"
        ):
            line.rank = LEAST_HEADING if line.gap or step <= 0 else 0
        wrapped = lines and line.rank == lines[-1].rank and 0 < step < 1.4 * run.size
        if line.rank and wrapped and not line.text[0].isdigit() and len(lines[-1].text) < 80:
            lines[-1].text += f" {line.text}"
            lines[-1].spot = (lines[-1].spot or run.spot) | run.spot
        else:
            lines.append(line)
    unwrap(lines)
    return lines
