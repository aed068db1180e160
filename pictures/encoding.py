"""From a file to fresh WebP in each size: upright, and with none of the file's metadata.

It runs in a process of its own, which a hostile file can hang or crash without harm.
"""

import subprocess
import sys
from enum import IntEnum
from pathlib import Path
from typing import TYPE_CHECKING

from base.confining import confine

if TYPE_CHECKING:
    from PIL.Image import Image

LARGEST_FILE = 50 * 1024**2
MOST_PIXELS = 160_000_000
"""A poster of 36 by 48 inches, at 300 dpi."""
PATIENCE = 60
MOST_MEMORY = 2 * 1024**3
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP", "TIFF")
SIZES = {"full": 6000, "screen": 1600, "small": 256}
"""The longer side, in pixels."""
PDF_SIDE = 4000


class Outcome(IntEnum):
    """The process's exit status."""

    DONE = 0
    TOO_HARD = 1
    NO_PICTURE = 3
    TOO_MANY_PIXELS = 4
    NO_SUCH_PAGE = 5


def run(folder: Path, page: int, largest: str) -> Outcome:
    """Turns the folder's `file` into a file for each size up to `largest`."""
    try:
        done = subprocess.run(
            [sys.executable, "-m", __name__, folder, str(page), largest],
            cwd=Path(__file__).parents[1],
            stdin=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=PATIENCE,
        )
    except subprocess.TimeoutExpired:
        return Outcome.TOO_HARD
    return next((each for each in Outcome if each == done.returncode), Outcome.TOO_HARD)


def page_of(file: Path, number: int) -> "Image":
    import pypdfium2

    try:
        document = pypdfium2.PdfDocument(file)
        if number > len(document):
            sys.exit(Outcome.NO_SUCH_PAGE)
        page = document[number - 1]
        picture: Image = page.render(scale=PDF_SIDE / max(page.get_size())).to_pil()
    except pypdfium2.PdfiumError:
        sys.exit(Outcome.NO_PICTURE)
    return picture


def decoded(file: Path, side: int) -> "Image":
    from PIL import Image, ImageOps  # the server itself never loads it

    Image.MAX_IMAGE_PIXELS = None
    try:
        picture: Image.Image = Image.open(file, formats=FORMATS)
        if picture.width * picture.height > MOST_PIXELS:
            sys.exit(Outcome.TOO_MANY_PIXELS)
        picture.draft("RGB", (side, side))
        ImageOps.exif_transpose(picture, in_place=True)
        mode = "RGBA" if picture.has_transparency_data else "RGB"
        return picture if picture.mode == mode else picture.convert(mode)
    except (OSError, ValueError, SyntaxError):  # what Pillow raises for a damaged file
        sys.exit(Outcome.NO_PICTURE)


def encode(folder: Path, page: int, largest: str) -> None:
    confine(PATIENCE, MOST_MEMORY)
    file = folder / "file"
    with file.open("rb") as start:
        is_pdf = start.read(5) == b"%PDF-"
    picture = page_of(file, page) if is_pdf else decoded(file, SIZES[largest])
    for size, side in SIZES.items():
        if side <= SIZES[largest]:
            picture.thumbnail((side, side))
            picture.save(folder / size, "WEBP", quality=80, method=2)
    (folder / "shape").write_text(f"{picture.width} {picture.height}")


if __name__ == "__main__":
    encode(Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3])
