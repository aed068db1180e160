"""HTML, as people write it and as Word and Google Docs save it."""

import re
from collections import Counter
from dataclasses import dataclass
from html.parser import HTMLParser

from campaigns.common.lookalikes import with_brackets_escaped
from scarbook.adventures.reading.lines import BREAK, PARAGRAPH, Line, unwrap
from scarbook.adventures.reading.texts.paragraphs import (
    BOX_NAME,
    NO_COLOUR,
    Paragraph,
    Piece,
    with_true_boxes,
)
from scarbook.adventures.styles import BOLD, BOXED, ITALIC

MARKER = "data-typed-marker"
UNBOXED = "data-for-the-gm"
HEADINGS = {f"h{rank}": rank for rank in range(1, 7)}
BLOCKS = {"p", "div", "blockquote", "pre", "table", "section", "article", "dt", "hr", "caption"}
BLOCKS |= {"ul", "ol", "aside", "header", "footer", "nav", "figcaption", "summary", *HEADINGS}
EMPTY = {"br", "hr", "img", "meta", "link", "input", "col", "wbr", "soft-break"}
STYLES = {"b": BOLD, "strong": BOLD, "i": ITALIC, "em": ITALIC, "blockquote": BOXED, "aside": BOXED}
STYLES |= {"dt": BOLD}
CONDITION = re.compile(r"<!\[(?:if [^\]<>]{1,80}|endif)\]>", re.IGNORECASE)
"""Word puts these around the numbers of its lists."""
WORDS_BULLET = re.compile(r"\s*[·§o\uf0b7\uf0a7]\s*")
CLASS_RULE = re.compile(r"(?:^|[},])\s{0,20}\w{0,10}\.([\w-]{1,60})\s{0,20}\{([^{}]{0,2000})")
PROPERTY = re.compile(r"(?<![\w-])([a-z-]{1,30})\s{0,9}:\s{0,9}([^;]{0,80})")
FRAMES = ("border", "border-left", "background", "background-color")
EMPHASES = {
    BOLD: ("font-weight", re.compile(r"bold|[6-9]00")),
    ITALIC: ("font-style", re.compile(r"italic|oblique")),
}


def read(html: str) -> tuple[list[Line], str]:
    """Return its lines, and its title."""
    reader = _Reader()
    reader.feed(with_brackets_escaped(CONDITION.sub("", html)))
    reader.close()
    reader.end_line(PARAGRAPH)
    unwrap(with_true_boxes(reader.lines))
    return reader.lines, reader.title


@dataclass
class _Open:
    tag: str
    style: int
    first_line: int
    cells: int = 0


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self.title = ""
        self.pieces: list[Piece] = []
        self.gap: str | None = PARAGRAPH
        self.marker = ""
        self.lists: list[int | None] = []
        """For each open list, the number of its next item."""
        self.rank = 0
        self.open = [_Open("", 0, 0)]
        self.inside: Counter[str] = Counter()
        self.classes: dict[str, dict[str, str]] = {}
        self.cells = self.last_heading = self.row_began = 0
        self.is_raised = self.is_words_marker = False

    def add(self, words: str) -> None:
        self.pieces.append((words, self.open[-1].style))

    def end_line(self, gap: str | None) -> None:
        is_boxed = any(style & BOXED for words, style in self.pieces if words.strip())
        paragraph = Paragraph(self.pieces, self.rank, self.marker, len(self.lists) > 1, is_boxed)
        if line := paragraph.line(self.gap, stands_alone=self.gap == gap == PARAGRAPH):
            self.lines.append(line)
            self.gap, self.marker = gap, ""
        elif gap and not self.marker:
            self.gap = max(gap, self.gap or "", key=len)
        self.pieces = []

    def enter(self, tag: str, given: dict[str, str | None]) -> None:
        """Open an element, with the style that its tag, its classes and its own CSS give it."""
        if tag in ("p", "li") and self.open[-1].tag == tag:
            self.leave(tag)
        names, css = given.get("class") or "", dict[str, str]()
        for name in names.split():
            css |= self.classes.get(name, {})
        css |= PROPERTY.findall((given.get("style") or "").lower())
        style = self.open[-1].style | STYLES.get(tag, 0)
        for bit, (name, value) in EMPHASES.items():
            if name in css:
                style = style | bit if value.match(css[name]) else style & ~bit
        is_framed = not all(NO_COLOUR.match(css.get(name, "")) for name in FRAMES)
        if tag in ("p", "div") and (is_framed or BOX_NAME.search(names)):
            style |= BOXED
        if UNBOXED in given:
            style &= ~BOXED
        if 0 < self.rank < 4 and not self.inside["blockquote"]:  # what holds it is layout
            style &= ~BOXED
            for each in reversed(self.open):
                if not each.style & BOXED:
                    break
                each.style &= ~BOXED
        self.is_words_marker = css.get("mso-list") == "ignore"
        self.open.append(_Open(tag, style, len(self.lines), self.cells))
        self.inside[tag] += 1

    def leave(self, tag: str) -> None:
        while self.inside[tag]:
            left = self.open.pop()
            self.inside[left.tag] -= 1
            is_box = left.tag == "table" and self.cells == left.cells + 1
            if is_box and self.last_heading <= left.first_line:
                for line in self.lines[left.first_line :]:
                    line.styles = bytes(style | BOXED for style in line.styles)
                self.cells += 1  # so that no table around it is looked through again
            if left.tag == tag:
                return

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        number = given.get("value") or given.get("start") or ""
        first = int(number) if number.isdecimal() and len(number) < 10 else None
        if tag in BLOCKS:
            self.end_block(tag)
            self.rank = HEADINGS.get(tag, int(given.get("class") == "MsoTitle"))
            self.last_heading = len(self.lines) + 1 if self.rank else self.last_heading
        if tag not in EMPTY:
            self.enter(tag, given)
        if tag in ("ul", "ol"):
            self.lists.append((1 if first is None else first) if tag == "ol" else None)
        elif tag == "li":
            self.end_line(BREAK)
            count = self.lists[-1] if first is None and self.lists else first
            marker = given.get(MARKER) or ("-" if count is None else f"{count}.")
            self.marker = f"{self.marker.removesuffix('-').strip()} {marker}".strip()  # "3. 7. 12."
            self.lists[-1:] = [None if count is None else count + 1]
        elif tag == "sup" and self.pieces and self.pieces[-1][0][-1:].isdecimal():
            self.is_raised = True
        elif tag in ("br", "soft-break") and self.rank:
            self.add(" ")
        elif tag in ("br", "tr", "dd", "soft-break"):
            self.end_line(None if tag == "soft-break" else BREAK)
            self.row_began = len(self.lines) if tag == "tr" else self.row_began
        elif tag in ("td", "th"):
            if self.row_began < len(self.lines):  # the cell before was a block of its own
                self.end_line(PARAGRAPH)
                self.row_began = len(self.lines)
            self.cells += 1
            self.add(" | ")
        elif tag == "img" and given.get("alt"):
            self.add(f" {given['alt']} ")

    def handle_endtag(self, tag: str) -> None:
        self.is_raised = False
        if tag == "li" and self.marker.strip("- ") and not Paragraph(self.pieces).text:
            self.pieces, self.marker = [(self.marker, 0)], ""  # a number with nothing after it
            self.end_line(BREAK)
        if tag in BLOCKS:
            self.end_block(tag)
            self.rank = 0
        if tag in ("ul", "ol"):
            del self.lists[-1:]
            self.end_line(BREAK if self.lists else PARAGRAPH)
        self.leave(tag)

    def end_block(self, tag: str) -> None:
        if (
            tag in ("p", "div")
            and (self.inside["td"] or self.inside["th"])
            and len(self.pieces) < 9
        ):
            self.add(" ")
        else:
            self.end_line(BREAK if tag in ("ul", "ol") and self.lists else PARAGRAPH)

    def handle_data(self, data: str) -> None:
        if self.inside["style"]:
            for name, rules in CLASS_RULE.findall(data):
                self.classes.setdefault(name, {}).update(PROPERTY.findall(rules.lower()))
        elif self.inside["title"]:
            self.title = self.title or ("" if self.inside["svg"] else data)
        elif self.is_words_marker and WORDS_BULLET.fullmatch(data):
            self.add("- ")
        elif not self.inside["script"]:
            if self.is_raised and data[:1].isdecimal():
                data = f"^{data}"  # or a footnote's number would join the one before it
            for place, part in enumerate(data.split("\n") if self.inside["pre"] else [data]):
                if place:
                    self.end_line(BREAK)
                self.add(part)
