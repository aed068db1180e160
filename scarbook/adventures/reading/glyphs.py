"""What PDFium finds on a PDF's pages: runs of words, with their place and their type."""

import cmath
import ctypes
import math
import re
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass

import pypdfium2
from pypdfium2 import raw

from scarbook.adventures.reading.found import LONGEST_TEXT, MOST_PAGES, Cause, Unreadable

Progress = Callable[[int, int], None]
"""Is told how many pages have been read, and of how many."""

BOLD = re.compile(rb"(?i:bold|black|heavy|demi|medi\b)|BX\d|Libertine\w?B|Biolinum\w?B")
WORD = re.compile(r"[^\s\x02]+\x02?")
"""PDFium puts U+0002 for a hyphen at the end of a line, and no line break after it."""
WIDEST_SPACE = 1.6
"""In ems."""


@dataclass
class Run:
    """Words on one line with no wide gap between them. `y` rises up the page."""

    text: str
    left: float
    right: float
    y: float
    size: float
    """That of its last word, so that an ornamental initial does not count."""
    bold: str


@dataclass
class Sheet:
    width: float
    height: float
    runs: list[Run]


def sheets_of(data: bytes, progress: Progress) -> list[Sheet]:
    sheets: list[Sheet] = []
    length = 0
    try:
        with pypdfium2.PdfDocument(data) as document:
            if len(document) > MOST_PAGES:
                raise Unreadable(Cause.TOO_MANY_PAGES)
            document.init_forms()
            for number in range(len(document)):
                page = _with_filled_fields(document, number)
                left, bottom, right, top = page.get_bbox()
                text = page.get_textpage()
                length += text.count_chars()
                if length > LONGEST_TEXT:
                    raise Unreadable(Cause.TOO_LONG)
                sheets.append(Sheet(right - left, top - bottom, list(_runs(text, left, bottom))))
                page.close()
                progress(len(sheets), len(document))
    except pypdfium2.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise Unreadable(Cause.LOCKED if locked else Cause.DAMAGED) from error
    return sheets


def _with_filled_fields(document: pypdfium2.PdfDocument, number: int) -> pypdfium2.PdfPage:
    """Load a page. What was typed into a form joins its text once it is flattened and reloaded."""
    if document.formenv:
        with closing(document[number]) as page:
            page.flatten()
    return document[number]


def _runs(page: pypdfium2.PdfTextPage, left_edge: float, foot: float) -> Iterator[Run]:
    codes = (raw.FPDFText_GetUnicode(page.raw, at) for at in range(page.count_chars()))
    text = "".join(chr(code) if code < 0x110000 else "\ufffd" for code in codes)
    x, y, matrix = ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX()
    box, font = raw.FS_RECTF(), ctypes.create_string_buffer(128)
    run = None
    for word in WORD.finditer(text):
        first, last = word.start(), word.end() - 1
        raw.FPDFText_GetCharOrigin(page.raw, first, x, y)
        raw.FPDFText_GetLooseCharBox(page.raw, last, box)
        raw.FPDFText_GetMatrix(page.raw, first, matrix)
        size = abs(raw.FPDFText_GetFontSize(page.raw, first)) * math.hypot(matrix.c, matrix.d)
        left, right, height = x.value - left_edge, box.right - left_edge, y.value - foot
        if abs(turn := math.atan2(matrix.b, matrix.a)) > 0.01:  # measured along its own line
            start = complex(left, height) * cmath.rect(1, -turn)
            raw.FPDFText_GetCharOrigin(page.raw, last, x, y)
            length = math.dist((left, height), (x.value - left_edge, y.value - foot))
            left, right, height = start.real, start.real + length + size / 2, start.imag
        words = word[0].replace("\x02", "\xad")
        if run and not (
            abs(height - run.y) < size / 2 and -size < left - run.right < WIDEST_SPACE * size
        ):
            yield run
            run = None
        bold = False
        if not run or run.bold == run.text:
            font.value = b""
            raw.FPDFText_GetFontInfo(page.raw, first, font, len(font), None)
            bold = bool(BOLD.search(font.value))
        if run:
            run.text, run.right = f"{run.text} {words}", right
            run.size = size if words[0].isalnum() else run.size
        else:
            run = Run(words, left, right, height, size, "")
        run.bold = run.text if bold else run.bold
    if run:
        yield run
