"""Word's .docx. The library opens it, but knows neither inherited formats nor list numbers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from io import BytesIO
from typing import Any

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import qn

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

Element = Any
FIRST_NUMBERS = {"bullet": BULLET, "none": "", "decimalZero": "01"}
FIRST_NUMBERS |= {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
UNSEEN = {"del", "moveFrom", "Fallback", "pPr", "rPr"}
"""What is struck out in revision, a second copy for older programs, or no text at all."""
LONGEST_DESCENT = 20


def read(data: bytes) -> tuple[list[Paragraph], str]:
    """Return its paragraphs, and the title among its properties."""
    document = docx.Document(BytesIO(data))
    has_properties = any(
        each.reltype == RELATIONSHIP_TYPE.CORE_PROPERTIES
        for each in document.part.package.rels.values()
    )  # or the library makes a title up
    title = document.core_properties.title if has_properties else ""
    return list(_Reader(document).blocks(document.element.body)), title


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


@cache
def _path(names: str) -> str:
    return "/".join(qn(f"w:{name}") for name in names.split("/"))


def _said(elements: list[Element], path: str, attribute: str = "val") -> str | None:
    """Return the value from the first of them that has one. A bare switch is on."""
    for element in elements:
        if (found := element.find(_path(path))) is not None:
            return str(found.get(_path(attribute), "1" if attribute == "val" else ""))
    return None


def _by(attribute: str, parents: list[Element], tag: str) -> dict[str, Element]:
    found = (each for parent in parents for each in parent.iterfind(_path(tag)))
    return {each.get(_path(attribute)): each for each in found}


class _Reader:
    def __init__(self, document: Any) -> None:
        def part(kind: str) -> list[Element]:
            relations = document.part.rels.values()
            return [parse_xml(each.target_part.blob) for each in relations if each.reltype == kind]

        numbering = part(RELATIONSHIP_TYPE.NUMBERING)
        self.styles = _by("styleId", part(RELATIONSHIP_TYPE.STYLES), "style")
        self.lists = _by("numId", numbering, "num")
        self.schemes = _by("abstractNumId", numbering, "abstractNum")
        self.notes = {
            "footnoteReference": _by("id", part(RELATIONSHIP_TYPE.FOOTNOTES), "footnote"),
            "endnoteReference": _by("id", part(RELATIONSHIP_TYPE.ENDNOTES), "endnote"),
        }
        self.counts: dict[Element, Count] = defaultdict(Count)
        self.begun: set[tuple[Element, int]] = set()

    def descent(self, style: str | None) -> list[Element]:
        """Return a style, and those that it is based on."""
        found: list[Element] = []
        while style in self.styles and len(found) < LONGEST_DESCENT:
            found.append(self.styles[style])
            style = _said(found[-1:], "basedOn")
        return found

    def blocks(self, parent: Element) -> Iterator[Paragraph]:
        for child in parent:
            if _name(child) == "p":
                yield from self.paragraph(child)
            elif _name(child) == "tbl":
                rows = [self.within(row, "tc") for row in self.within(child, "tr")]
                yield from table([[list(self.blocks(cell)) for cell in row] for row in rows])
            elif _name(child) not in UNSEEN:
                yield from self.blocks(child)

    def within(self, parent: Element, name: str) -> list[Element]:
        """Find the nearest elements of this name, whatever wraps them."""
        nested = ([each] if _name(each) == name else self.within(each, name) for each in parent)
        return [each for found in nested for each in found]

    def paragraph(self, element: Element) -> Iterator[Paragraph]:
        styles = self.descent(_said([element], "pPr/pStyle"))
        formats, names = [element, *styles], [_said([each], "name") or "" for each in styles]
        name = "".join(names[:1]).lower()
        if re.fullmatch(r"(?:toc|contents) \d", name):
            return
        outline = number(_said(formats, "pPr/outlineLvl"))
        heading = re.fullmatch(r"heading ([1-9])", name)
        rank = int(heading[1]) if heading else 0 if outline in (None, 9) else (outline or 0) + 1
        looks = _said(formats, "pPr/pBdr/left"), _said(formats, "pPr/shd", "fill")
        is_boxed = any(map(BOX_NAME.search, names)) or not all(
            NO_COLOUR.match(e or "") for e in looks
        )
        marker, depth = self.marker(formats)
        asides: list[Paragraph] = []
        pieces = list(self.pieces(element, [], styles, asides))
        yield Paragraph(
            pieces, rank, marker, depth > 0 and not rank, is_boxed and not rank, name == "title"
        )
        yield from asides

    def pieces(
        self, parent: Element, run: list[Element], styles: list[Element], asides: list[Paragraph]
    ) -> Iterator[Piece]:
        """Yield a paragraph's words. Its text boxes and notes go to `asides`."""
        formats = [*run, *styles]
        switches = ((BOLD, _said(formats, "rPr/b")), (ITALIC, _said(formats, "rPr/i")))
        style = sum(bit for bit, said in switches if said in ("1", "true", "on"))
        for child in parent:
            name = _name(child)
            if name == "t":
                is_raised = _said(formats, "rPr/vertAlign") == "superscript"
                words = child.text or ""
                yield "^" * (is_raised and words[:1].isdecimal()) + words, style
            elif name in CHARACTERS:
                yield CHARACTERS[name], style
            elif name == "txbxContent":
                asides += boxed(self.blocks(child))
            elif name in self.notes:
                asides += self.blocks(self.notes[name].pop(child.get(_path("id")), ()))
            elif name == "r":
                own = [child, *self.descent(_said([child], "rPr/rStyle"))]
                yield from self.pieces(child, own, styles, asides)
            elif name not in UNSEEN:
                yield from self.pieces(child, run, styles, asides)

    def marker(self, formats: list[Element]) -> tuple[str, int]:
        """Count a numbered paragraph. Lists of one scheme count on, unless one says to restart."""
        own = self.lists.get(_said(formats, "pPr/numPr/numId") or "")
        if own is None or (scheme := self.scheme_of(own)) is None:
            return "", 0
        overrides = _by("ilvl", [own], "lvlOverride")
        levels = _by("ilvl", [scheme, *overrides.values()], "lvl")
        styles = {each.get(_path("styleId")) for each in formats[1:]}
        linked = (at for at, each in levels.items() if _said([each], "pStyle") in styles)
        depth = number(_said(formats, "pPr/numPr/ilvl") or next(linked, None)) or 0
        restart = None
        if str(depth) in overrides and (own, depth) not in self.begun:
            restart = number(_said([overrides[str(depth)]], "startOverride"))
        self.begun.add((own, depth))
        read = {number(at) or 0: _level(each) for at, each in levels.items()}
        return self.counts[scheme].next(read, depth, restart), depth

    def scheme_of(self, own: Element) -> Element | None:
        scheme = self.schemes.get(_said([own], "abstractNumId") or "")
        style = self.descent(_said([scheme], "numStyleLink")) if scheme is not None else []
        shared = self.lists.get(_said(style, "pPr/numPr/numId") or "")
        return (
            scheme if shared is None else self.schemes.get(_said([shared], "abstractNumId") or "")
        )


def _level(element: Element) -> Level:
    first = FIRST_NUMBERS.get(_said([element], "numFmt") or "", "1")
    start = number(_said([element], "start"))
    return Level(first, _said([element], "lvlText") or "", 1 if start is None else start)
