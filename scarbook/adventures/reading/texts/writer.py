"""Writer's .odt. The library opens it, but knows neither inherited formats nor list numbers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from io import BytesIO

from odfdo import Document, Element

from scarbook.adventures.reading.texts.numbering import BULLET, Count, Level, number
from scarbook.adventures.reading.texts.paragraphs import (
    BOX_NAME,
    NO_COLOUR,
    Paragraph,
    Piece,
    boxed,
    table,
)
from scarbook.adventures.styles import BOLD, ITALIC

CHARACTERS = {"text:s": " ", "text:tab": " ", "text:line-break": "\n"}
UNSEEN = {"text:tracked-changes", "text:table-of-content", "text:number", "text:note-citation"}
UNSEEN |= {"office:annotation", "office:binary-data", "svg:title", "svg:desc"}
PARAGRAPHS = ("text:p", "text:h")
ROWS = "table:table-row | */table:table-row"
LONGEST_DESCENT = 20
OUTLINE = "text:outline-style"

Format = dict[str, str]
"""A style's properties with those that it inherits, and all their `names`."""


def read(data: bytes) -> tuple[list[Paragraph], str]:
    """Return its paragraphs, and the title among its properties."""
    document = Document(BytesIO(data))
    title = document.meta.title if "meta.xml" in document.parts else ""
    return list(_Reader(document).blocks(document.body)), title or ""


def _said(element: Element, attribute: str) -> str:
    return element.get_attribute_string(attribute) or ""


@dataclass
class _Item:
    """A list's item. Its first paragraph takes the number."""

    style: str
    count: Count
    depth: int
    restart: int | None = None
    is_due: bool = True


class _Reader:
    def __init__(self, document: Document) -> None:
        parts = [each for each in ("styles.xml", "content.xml") if each in document.parts]
        roots = [
            document.styles.root if "styles" in each else document.content.root for each in parts
        ]
        self.styles = {
            (_said(each, "style:family"), _said(each, "style:name")): each
            for root in roots
            for each in root.get_elements("*/style:style")
        }
        self.levels = {
            OUTLINE if each.tag == OUTLINE else _said(each, "style:name"): dict(
                map(_level, each.children)
            )
            for root in roots
            for each in root.get_elements(f"*/text:list-style | */{OUTLINE}")
        }
        self.formats: dict[tuple[str, str], Format] = {}
        self.counts = {OUTLINE: Count()}
        """By a list's id, and the latest of each style by that."""

    def format(self, element: Element) -> Format:
        key = (
            "paragraph" if element.tag in PARAGRAPHS else "text",
            _said(element, "text:style-name"),
        )
        if key not in self.formats:
            found: Format = {}
            names = [key[1]]
            while (key[0], names[-1]) in self.styles and len(names) < LONGEST_DESCENT:
                style = self.styles[key[0], names[-1]]
                for each in (style, *style.children):
                    found = each.attributes | found
                names.append(_said(style, "style:parent-style-name"))
            self.formats[key] = found | {"names": "|".join(names).replace("_20_", " ")}
        return self.formats[key]

    def blocks(self, parent: Element, item: _Item | None = None) -> Iterator[Paragraph]:
        for child in parent.children:
            if child.tag in PARAGRAPHS:
                yield from self.paragraph(child, item)
            elif child.tag == "text:list":
                yield from self.items(child, item)
            elif child.tag == "table:table":
                rows = [row.get_elements("table:table-cell") for row in child.get_elements(ROWS)]
                yield from table([[list(self.blocks(cell)) for cell in row] for row in rows])
            elif child.tag == "draw:text-box":
                yield from boxed(self.blocks(child))
            elif child.tag not in UNSEEN:
                yield from self.blocks(child)

    def items(self, element: Element, outer: _Item | None) -> Iterator[Paragraph]:
        style = _said(element, "text:style-name")
        if outer:
            item = _Item(style or outer.style, outer.count, outer.depth + 1)
        else:
            goes_on = _said(element, "text:continue-numbering") == "true"
            earlier = _said(element, "text:continue-list") or (style if goes_on else None)
            item = _Item(style, self.counts.get(earlier or "") or Count(), 0)
            self.counts |= {name: item.count for name in (style, _said(element, "xml:id")) if name}
        for child in element.children:
            restart = number(_said(child, "text:start-value"))
            is_due = child.tag == "text:list-item"
            yield from self.blocks(child, replace(item, restart=restart, is_due=is_due))

    def paragraph(self, element: Element, item: _Item | None) -> Iterator[Paragraph]:
        own = self.format(element)
        rank = (number(_said(element, "text:outline-level")) or 1) if element.tag == "text:h" else 0
        looks = (
            own.get(f"fo:{each}", "") for each in ("border", "border-left", "background-color")
        )
        is_boxed = BOX_NAME.search(own["names"]) or not all(map(NO_COLOUR.match, looks))
        asides: list[Paragraph] = []
        yield Paragraph(
            list(self.pieces(element, own, asides)),
            rank,
            self.marker(element, own, rank, item),
            is_nested=bool(item and item.depth and not rank),
            is_boxed=bool(is_boxed and not rank),
            is_title="Title" in own["names"].split("|")[:2],
        )
        yield from asides

    def marker(self, element: Element, own: Format, rank: int, item: _Item | None) -> str:
        if item and item.is_due:
            item.is_due = False
            levels = self.levels.get(item.style or own.get("style:list-style-name", ""), {})
            return item.count.next(levels, item.depth, item.restart)
        is_exempt = (
            own.get("style:list-style-name") == ""
            or _said(element, "text:is-list-header") == "true"
        )
        if item or is_exempt or rank - 1 not in self.levels.get(OUTLINE, {}):
            return ""
        restart = number(_said(element, "text:start-value"))
        return self.counts[OUTLINE].next(self.levels[OUTLINE], rank - 1, restart)

    def pieces(self, parent: Element, own: Format, asides: list[Paragraph]) -> Iterator[Piece]:
        """Yield a paragraph's words. Its frames and notes go to `asides`."""
        style = BOLD * (own.get("fo:font-weight") in ("bold", "600", "700", "800", "900"))
        style |= ITALIC * (own.get("fo:font-style") in ("italic", "oblique"))
        words = (parent.text or "").replace("\n", " ")
        is_raised = own.get("style:text-position", "").startswith("super")
        yield "^" * (is_raised and words[:1].isdecimal()) + words, style
        for child in parent.children:
            if child.tag in CHARACTERS:
                yield CHARACTERS[child.tag], style
            elif child.tag == "text:note" or child.tag.startswith("draw:"):
                asides += self.blocks(child)
            elif child.tag not in UNSEEN:
                yield from self.pieces(child, own | self.format(child), asides)
            yield (child.tail or "").replace("\n", " "), style


def _level(element: Element) -> tuple[int, Level]:
    level = min(number(_said(element, "text:level")) or 1, 9)
    if not element.tag.endswith(("-number", "outline-level-style")):
        return level - 1, Level(BULLET)
    shown = min(number(_said(element, "text:display-levels")) or 1, level)
    numbers = ".".join(f"%{each + 1}" for each in range(level - shown, level))
    first = _said(element, "style:num-format").partition(",")[0]
    label = _said(element, "style:num-prefix") + numbers + _said(element, "style:num-suffix")
    own = (said for name, said in element.attributes.items() if name.endswith("num-list-format"))
    label = re.sub(r"(%\d)%", r"\1", next(own, label))  # LibreOffice's, as in "%1%-%2%"
    start = number(_said(element, "text:start-value"))
    return level - 1, Level(first, label if first else "", 1 if start is None else start)
