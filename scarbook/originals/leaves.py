"""One page of a PDF as the GM sees it: its picture, and the boxes of the rooms on it."""

from collections.abc import Sequence
from dataclasses import dataclass

from scarbook.adventures.models import Box
from scarbook.adventures.reading.found import Book
from scarbook.pictures.encoding import PDF_SIDE, SIZES

CLEARANCE = 4
"""Between a box and its outline, which would otherwise touch the letters."""


@dataclass(frozen=True)
class Outline:
    box: Box
    label: str
    address: str
    """Where a tap on it leads."""
    is_current: bool

    @property
    def path(self) -> str:
        left, top = self.box.left - CLEARANCE, self.box.top - CLEARANCE
        return f"M{left} {top}H{self.box.right + CLEARANCE}V{self.box.bottom + CLEARANCE}H{left}z"


@dataclass(frozen=True)
class Leaf:
    page: int
    sheets: Sequence[Sequence[float]]
    drawing: str
    """The address of its picture, but for the size."""
    outlines: list[Outline]

    @property
    def shape(self) -> tuple[int, int]:
        """Return the pixels of its smaller picture."""
        width, height = self.sheets[self.page - 1]
        scale = SIZES["screen"] / max(width, height)
        return max(1, round(width * scale)), max(1, round(height * scale))

    @property
    def full_width(self) -> int:
        return self.shape[0] * PDF_SIDE // SIZES["screen"]

    @property
    def before(self) -> int:
        return self.page - 1

    @property
    def after(self) -> int:
        return self.page + 1 if self.page < len(self.sheets) else 0


def sheets_of(book: Book) -> list[tuple[float, float]]:
    """Return the size of each page. One that is cropped to nothing counts as a point."""
    return [(max(1, width), max(1, height)) for width, height in book.sheets]


def within(page: int, sheets: Sequence[object]) -> int:
    """Return the nearest page that the PDF has."""
    return max(1, min(page, len(sheets)))
