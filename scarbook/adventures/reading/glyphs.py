"""What PDFium finds on a PDF's pages: runs of words, with their place and their type."""

import cmath
import ctypes
import math
import re
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

import pypdfium2
from pypdfium2 import raw

from scarbook.adventures.reading.found import LONGEST_TEXT, MOST_PAGES, Cause, Spot, Unreadable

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
    spot: Spot


@dataclass
class Sheet:
    width: float
    height: float
    runs: list[Run]


def sheets_of(data: bytes, progress: Progress) -> list[Sheet]:
    sheets: list[Sheet] = []
    length = 0
    with _opened(data) as document:
        for number in range(1, len(document) + 1):
            sheets.append(_sheet(document, Spot(number, 0, 0, 1, 1)))
            length += sum(len(run.text) for run in sheets[-1].runs)
            if length > LONGEST_TEXT:
                raise Unreadable(Cause.TOO_LONG)
            progress(number, len(document))
    return sheets


def sheet_within(data: bytes, spot: Spot) -> Sheet:
    """Return a page with only those words whose centres are in the box."""
    with _opened(data) as document:
        return _sheet(document, spot)


@contextmanager
def _opened(data: bytes) -> Iterator[pypdfium2.PdfDocument]:
    try:
        with pypdfium2.PdfDocument(data) as document:
            if len(document) > MOST_PAGES:
                raise Unreadable(Cause.TOO_MANY_PAGES)
            document.init_forms()
            yield document
    except pypdfium2.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise Unreadable(Cause.LOCKED if locked else Cause.DAMAGED) from error


def _sheet(document: pypdfium2.PdfDocument, within: Spot) -> Sheet:
    with closing(_with_filled_fields(document, within.page - 1)) as page:
        if (text := page.get_textpage()).count_chars() > LONGEST_TEXT:
            raise Unreadable(Cause.TOO_LONG)
        width, height = page.get_size()
        return Sheet(width, height, list(_runs(page, text, within)))


def _with_filled_fields(document: pypdfium2.PdfDocument, number: int) -> pypdfium2.PdfPage:
    """Load a page. What was typed into a form joins its text once it is flattened and reloaded."""
    if document.formenv:
        with closing(document[number]) as page:
            page.flatten()
    return document[number]


def _runs(sheet: pypdfium2.PdfPage, page: pypdfium2.PdfTextPage, within: Spot) -> Iterator[Run]:
    left_edge, foot, right_edge, head = sheet.get_bbox()
    quarters = sheet.get_rotation() // 90

    def shown(x: float, y: float) -> Spot:
        x, y = (x - left_edge) / (right_edge - left_edge), (head - y) / (head - foot)
        for _ in range(quarters):
            x, y = 1 - y, x
        return Spot(within.page, x, y, x, y)

    codes = (raw.FPDFText_GetUnicode(page.raw, at) for at in range(page.count_chars()))
    text = "".join(chr(code) if code < 0x110000 else "\ufffd" for code in codes)
    x, y, matrix = ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX()
    box, font = raw.FS_RECTF(), ctypes.create_string_buffer(128)
    run = None
    for word in WORD.finditer(text):
        first, last = word.start(), word.end() - 1
        raw.FPDFText_GetCharOrigin(page.raw, first, x, y)
        raw.FPDFText_GetLooseCharBox(page.raw, first, box)
        spot = shown(box.left, box.top) | shown(box.right, box.bottom)
        raw.FPDFText_GetLooseCharBox(page.raw, last, box)
        spot |= shown(box.left, box.top) | shown(box.right, box.bottom)
        if not (
            within.left <= (spot.left + spot.right) / 2 <= within.right
            and within.top <= (spot.top + spot.bottom) / 2 <= within.bottom
        ):
            continue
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
            run.spot |= spot
            run.size = size if words[0].isalnum() else run.size
        else:
            run = Run(words, left, right, height, size, "", spot)
        run.bold = run.text if bold else run.bold
    if run:
        yield run
