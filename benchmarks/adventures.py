"""Reading time against size: `python -m benchmarks.adventures`. Linear time doubles by column.

It times `scarbook inspect --adventure`, with the start of both its processes.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.adventures.files import two_column_pdf

PAGES = [100, 200, 400]
PROSE = (
    "The hall is damp, and its north door has swollen shut. Behind a loose stone lie 40 gp, and "
    "3 skeletons rise if they are touched. Whoever drinks from the basin must save or sleep. "
) * 2
LINES_OF_A_ROOM = 12
LINES_OF_A_COLUMN = 44


def parts(pages: int) -> list[tuple[str, str]]:
    block = "4 Bog Imps: AC 7, HD 2, #At 1 bite, Dam 1d4, Sv F2, ML 6"
    rooms = range(1, pages * 2 * LINES_OF_A_COLUMN // LINES_OF_A_ROOM + 1)
    return [
        part
        for key in rooms
        for part in (("room", f"{key}. Hall"), ("text", PROSE), ("text", block))
    ]


def as_text(pages: int, heading: str) -> bytes:
    marked = (heading * (style == "room") + words for style, words in parts(pages))
    return "\n\n".join(marked).encode()


FILES = {
    "two-column PDF": lambda pages: two_column_pdf(parts(pages), LINES_OF_A_COLUMN),
    "Markdown": lambda pages: as_text(pages, "## "),
    "text": lambda pages: as_text(pages, ""),
}


def seconds(data: bytes) -> float:
    with TemporaryDirectory() as folder:
        file = Path(folder, "adventure")
        file.write_bytes(data)
        before = os.times()
        command = [sys.executable, "-m", "scarbook", "inspect", "--adventure", str(file)]
        subprocess.run(command, check=True, capture_output=True)
        after = os.times()
    return sum(after[2:4]) - sum(before[2:4])


if __name__ == "__main__":
    print(f"{'CPU seconds':16}", *(f"{pages:4} pages" for pages in PAGES))
    for name, make in FILES.items():
        print(f"{name:16}", *(f"{seconds(make(pages)):10.1f}" for pages in PAGES), flush=True)
