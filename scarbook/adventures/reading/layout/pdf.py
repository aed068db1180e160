"""From the runs on a PDF's pages to lines: their order, paragraphs, headings and styles."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from itertools import groupby, pairwise
from operator import or_

from scarbook.adventures.reading.found import About, Doubts
from scarbook.adventures.reading.layout import boxes
from scarbook.adventures.reading.layout.columns import in_order
from scarbook.adventures.reading.layout.rows import whole_lines
from scarbook.adventures.reading.layout.runs import Run, Sheet
from scarbook.adventures.reading.layout.strays import LARGER, drop_furniture, without_labels
from scarbook.adventures.reading.lines import (
    BREAK,
    ENDS_SENTENCE,
    LEAST_HEADING,
    PARAGRAPH,
    WRAP,
    Line,
    bulleted,
    styles_of,
    tidy,
    unwrap,
)
from scarbook.adventures.reading.rooms.keys import KEY_FIRST, STATS
from scarbook.adventures.styles import BOLD, BOXED

SMALL_PRINT = 7
"""In points."""
SENTENCE = re.compile(r"(?:\S+ ){5}.*[.,]$")
WORDY = re.compile(r"[^\W\d]{2}|^\w{1,4}\.?$")
ITEM = re.compile(r"\d{1,3}[.)] ")
COMPOUND = re.compile(r"\b\w+-\w+")
Placed = tuple[Run, Line]


def lines_of(sheets: list[Sheet], doubts: Doubts) -> list[Line]:
    body = _body_size(sheets)
    if headers := drop_furniture(sheets, body):
        doubts[About.DROPPED] = headers
    runs: list[Run] = []
    for number, sheet in enumerate(sheets, 1):
        length = len(runs)
        for turned in _by_turn(sheet):
            kept, labels = without_labels(turned)
            runs += _laid_out(kept, sheet)
            if labels:
                doubts.setdefault(About.LABELS, []).extend(map(tidy, labels))
        if len(runs) == length:
            doubts.setdefault(About.BLANK_PAGES, []).append(str(number))
    if not any(map(str.isalpha, "".join(run.text for run in runs))):
        return []
    if unnamed := [run.text for run in runs if "\ufffd" in run.text]:
        doubts[About.LOST_LETTERS] = re.findall(r"(?<!\w)\w*\ufffd\w*", " ".join(unnamed))
    styles = b"".join(run.styles for run in runs)
    if 2 * sum(style & BOLD for style in styles) > len(styles):
        runs = [replace(run, styles=bytes(each & ~BOLD for each in run.styles)) for run in runs]
    return _lines(runs, body)


def all_lines(sheet: Sheet) -> list[Line]:
    """Return the lines of a page, or of a part of one, with nothing left out."""
    runs = [run for turned in _by_turn(sheet) for run in _laid_out(turned, sheet)]
    return _lines(runs, _body_size([sheet])) if runs else []


def _body_size(sheets: list[Sheet]) -> float:
    sizes: Counter[float] = Counter({10: 0})
    for run in (run for sheet in sheets for run in sheet.runs):
        sizes[round(run.size, 1)] += len(run.text)
    # A licence in small print may well be the longest text.
    legible = +Counter({size: length for size, length in sizes.items() if size >= SMALL_PRINT})
    legible = legible if 6 * legible.total() > sizes.total() else sizes
    common = [size for size, length in legible.items() if length > legible.total() / 4]
    return max(common, default=legible.most_common(1)[0][0])


def _by_turn(sheet: Sheet) -> list[list[Run]]:
    """Return the whole lines that run each way, beginning with the way that most do."""
    turns: defaultdict[int, list[Run]] = defaultdict(list, {sheet.turn: []})
    for run in sheet.runs:
        if tidy(run.text) or len(run.text) == 1:
            turns[run.turn].append(run)
    return [[line for line in whole_lines(runs) if tidy(line.text)] for runs in turns.values()]


def _laid_out(lines: list[Run], sheet: Sheet) -> list[Run]:
    if not lines or lines[0].turn != sheet.turn:
        return in_order(lines, [])
    boxes.mark_boxed(lines, sheet)
    boxes.mark_bullets(lines, sheet)
    return in_order(boxes.uncovered(lines), boxes.rules_of(sheet))


def _line(run: Run) -> Line:
    pieces, at = [], 0
    for style, same in groupby(run.styles):
        pieces.append((run.text[at : (at := at + len(list(same)))], style))
    text = bulleted(tidy(run.text))
    styles = styles_of(text, pieces) if any(run.styles) else b""
    plain = (at for at, style in enumerate(styles) if not style & BOLD and text[at].isalnum())
    bold = text[: next(plain, len(styles))]
    bold = bold if bold == text else bold.rpartition(" ")[0]
    return Line(text, bold=bold * any(map(str.isalnum, bold)), styles=styles, spot=run.spot)


def _lines(runs: list[Run], body: float) -> list[Line]:
    steps = Counter(round(other.y - one.y) for one, other in pairwise(runs) if other.y > one.y)
    leading = min([*(step for step, _ in steps.most_common(1)), 2 * body])
    placed = [(run, _line(run)) for run in runs]
    for (before, _), (run, line) in pairwise(placed):
        line.gap = _gap(before, run, _step(before, run) > 1.2 * leading + 0.5)
    placed[0][1].gap = PARAGRAPH
    placed = list(_with_headings(placed, body))
    for (_, box), inside in groupby(placed, lambda each: (each[0].spot.page, each[0].box)):
        if box:
            _read_aloud(list(inside))
    _number_columns(placed)
    lines = [line for _, line in placed]
    _soften_hyphens(lines)
    unwrap(lines)
    return lines


def _step(before: Run, run: Run) -> float:
    """Return how far a line is below the one before, or 0 if it begins a column."""
    return max(0, run.y - before.y) if run.spot.page == before.spot.page else 0


def _with_headings(placed: list[Placed], body: float) -> Iterator[Placed]:
    """Rank what stands out in type and is short, and make one line of a heading that wraps."""
    large = sorted({round(run.size) for run, _ in placed if run.size > LARGER * body}, reverse=True)

    def rank(run: Run, line: Line) -> int:
        if run.size > LARGER * body:
            return min(large.index(round(run.size)) + 1, LEAST_HEADING - 1)
        is_shouted = line.text.isupper() and not run.is_row and re.search(r"[^\W\d]{3}", line.text)
        return LEAST_HEADING * (line.bold == line.text or bool(is_shouted))

    blocks = [placed[:1]]
    for before, (run, line) in pairwise(placed):
        is_under = 0 < _step(before[0], run) < 1.6 * run.size and run.overlaps(before[0])
        if is_under and rank(*before) == rank(run, line) > 0 and not KEY_FIRST.match(line.text):
            blocks[-1].append((run, line))
        else:
            blocks.append([(run, line)])
    for before_it, block, after in zip([[], *blocks], blocks, [*blocks[1:], []], strict=False):
        (run, line), text = block[0], " ".join(line.text for _, line in block)
        line_rank = rank(run, line)
        is_heading = bool(line_rank and len(text) < 100 and WORDY.search(text))
        if line_rank == LEAST_HEADING:
            is_apart = line.gap == PARAGRAPH or not _step(before_it[-1][0], run)
            is_sentence = text.endswith((",", "..")) or (text[-1] == "." and text.count(" ") > 4)
            goes_on = after and after[0][1].gap != PARAGRAPH and after[0][1].text[0].islower()
            is_heading = is_heading and is_apart and not (goes_on or is_sentence)
        elif SENTENCE.match(text) and not KEY_FIRST.match(text):
            is_heading = False
        if is_heading:
            styles = bytes(1).join(line.styled.styles for _, line in block)
            spot = reduce(or_, (run.spot for run, _ in block))
            bold = text if line.bold == line.text else line.bold
            yield run, Line(text, line.gap, line_rank, bold, styles=styles, spot=spot)
        else:
            yield from block


def _gap(before: Run, run: Run, is_apart: bool) -> str | None:
    """Return what the page shows of how a line joins the last, or None if the words must tell."""
    has_ended = ENDS_SENTENCE.search(before.text[-6:])
    if bool(run.box) != bool(before.box) or run.turn != before.turn:
        return PARAGRAPH
    is_broken = not is_apart or len(before.text) > 25 or before.text.endswith("-")
    if is_broken and run.text[0].islower() and not (has_ended or run.is_row):
        return WRAP  # even if a picture stands between them
    if is_apart:
        return PARAGRAPH
    if run.is_row or (ITEM.match(run.text) and run.left < before.left - run.size / 2):
        return BREAK
    is_indented = run.y > before.y and 0.7 < (run.left - before.left) / run.size < 4
    hangs = before.is_row or bulleted(before.text).startswith("- ") or KEY_FIRST.match(before.text)
    return PARAGRAPH if is_indented and has_ended and not hangs else None


def _read_aloud(inside: list[Placed]) -> None:
    """Mark a box of prose. One with a heading is a sidebar, which does not end its room."""
    first = inside[0][1]
    if first.rank and len(inside) > 1 and not KEY_FIRST.match(first.text):
        first.rank = LEAST_HEADING
    text = " ".join(line.text for _, line in inside)
    is_keyed = first.bold and KEY_FIRST.match(first.text)
    if is_keyed or STATS.search(text) or any(run.is_row or line.rank for run, line in inside):
        return
    for _, line in inside if re.search(r"\w[.!?…]", text) else ():
        line.styles = bytes(style | BOXED for style in line.styled.styles)


def _number_columns(placed: list[Placed]) -> None:
    left, right = placed[0][0].left, placed[0][0].right
    for (before, last), (run, line) in pairwise(placed):
        is_under = run.turn == before.turn and _step(before, run)
        if is_under and run.left < right and left < run.right:
            line.column, left, right = last.column, min(left, run.left), max(right, run.right)
        else:
            line.column, left, right = last.column + 1, run.left, run.right


def _soften_hyphens(lines: list[Line]) -> None:
    """A hyphen at a line's end only breaks a word, unless the book has it within a line too."""
    compounds = {word.casefold() for line in lines for word in COMPOUND.findall(line.text)}
    for line, after in pairwise(lines):
        if line.text.endswith("-") and line.text[-2:-1].isalpha() and after.text[0].isalpha():
            whole = COMPOUND.search(line.text.rpartition(" ")[2] + after.text)
            is_one_word = after.text[0].islower() == line.text[-2].islower()
            if is_one_word and whole and whole[0].casefold() not in compounds:
                line.text = line.text[:-1] + "\xad"
