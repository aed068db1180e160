"""Styled paragraphs, as HTML and word processors have them, and the lines that they make."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from scarbook.adventures.reading.lines import (
    BREAK,
    LEAST_HEADING,
    PARAGRAPH,
    Line,
    styles_of,
    tidy,
)
from scarbook.adventures.styles import BOLD, BOXED

Piece = tuple[str, int]
"""Words, and their style."""
BOX_NAME = re.compile(
    r"read.?aloud|boxed|box.?text|text.?box|descriptive|callout|quot(?:e|ation)|citazion"
    r"|(?<![\w-])(?:note|box|riquadro)(?![\w-])",
    re.IGNORECASE,
)
"""What a class or a style for boxed text is called."""
NO_COLOUR = re.compile(
    r"(?:#?f{3}|#?f{6}|white|auto|none|nil|transparent|inherit|0\w*)?(?: |$)", re.I
)
MOST_BOXED = 0.9
"""Where more of a text than this is in boxes, they are its layout."""


@dataclass
class Paragraph:
    pieces: list[Piece] = field(default_factory=list)
    rank: int = 0
    marker: str = ""
    """Its bullet or number."""
    is_nested: bool = False
    is_boxed: bool = False
    is_title: bool = False
    is_row: bool = False

    @property
    def text(self) -> str:
        return tidy("".join(words for words, _ in self.pieces))

    def line(self, gap: str | None, *, stands_alone: bool) -> Line | None:
        """Return it as one line. A few bold words that stand alone are the least of headings."""
        if not (text := self.text):
            return None
        opening = takewhile(lambda each: each[1] & BOLD or not each[0].strip("| \n"), self.pieces)
        bold = tidy("".join(words for words, _ in opening))
        is_heading = stands_alone and bold == text and len(text) < 60 and not self.marker
        lead = f"{self.marker} " if self.marker else ""
        style = BOXED * self.is_boxed
        styles = styles_of(text, self.pieces, style | BOLD * bool(self.rank))
        rank = self.rank or LEAST_HEADING * (is_heading and not self.is_boxed)
        styles = bytes([style]) * len(lead) + styles
        return Line(lead + text, gap, rank, bold and lead + bold, self.is_nested, styles)

    def parts(self) -> list["Paragraph"]:
        """Cut it at its line breaks. A heading stays whole."""
        parts = [replace(self, pieces=[])]
        for words, style in self.pieces:
            for place, part in enumerate([words] if self.rank else words.split("\n")):
                parts += [replace(self, pieces=[], marker="")] if place else []
                parts[-1].pieces.append((part, style))
        return [part for part in parts if part.text]


def boxed(paragraphs: Iterable[Paragraph]) -> list[Paragraph]:
    """Box the contents of a frame or a lone cell, unless a heading shows that it is layout."""
    paragraphs = list(paragraphs)
    if any(each.rank or each.is_title for each in paragraphs):
        return paragraphs
    return [replace(each, is_boxed=True) for each in paragraphs]


def table(rows: Sequence[Sequence[Sequence[Paragraph]]]) -> Iterator[Paragraph]:
    """Join the cells of each row with bars, as far as they hold a paragraph each."""
    if len(rows) == 1 and len(rows[0]) == 1:
        yield from boxed(rows[0][0])
        return
    for row in rows:
        joined = Paragraph(is_row=True)
        for cell in ([each for each in cell if each.text or each.marker] for cell in row):
            if cell and not cell[0].rank:
                first = cell.pop(0)
                joined.pieces += [(f" | {first.marker} ", 0), *first.pieces]
            if cell:
                yield from (joined, *cell)
                joined = Paragraph(is_row=True)
        yield joined


def lines_of(paragraphs: Iterable[Paragraph]) -> list[Line]:
    """Return a word processor's paragraphs as lines. Its title outranks every heading."""
    paragraphs = [each for each in paragraphs if each.text]
    has_title = any(each.is_title for each in paragraphs)
    lines: list[Line] = []
    was_listed = False
    for each in paragraphs:
        if each.rank or each.is_title:
            each.rank = 1 if each.is_title else min(each.rank + has_title, LEAST_HEADING - 1)
        is_listed = (each.is_row or bool(each.marker)) and not each.rank
        parts = each.parts()
        for place, part in enumerate(parts):
            gap = BREAK if place or (is_listed and was_listed) else PARAGRAPH
            line = part.line(gap, stands_alone=len(parts) == 1 and not is_listed)
            lines += [line] if line else []
        was_listed = is_listed
    return with_true_boxes(lines)


def with_true_boxes(lines: list[Line]) -> list[Line]:
    """Take away boxes that are only layout, and set each other box apart as a paragraph."""
    in_boxes = sum(len(line.text) for line in lines if line.styled.is_boxed)
    is_layout = in_boxes > MOST_BOXED * sum(len(line.text) for line in lines)
    was_boxed = False
    for line in lines:
        if is_layout:
            line.styles = bytes(style & ~BOXED for style in line.styles)
        elif line.styled.is_boxed != was_boxed:
            line.gap, was_boxed = PARAGRAPH, not was_boxed
    return lines
