"""Reading in a process of its own, which a hostile file can hang or crash without harm.

All that passes between it and the server is in one folder, so any worker can say how it is going.
"""

import json
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

import django
import msgspec
from django.conf import settings

from campaigns.common.confining import confine
from scarbook.adventures.reading.found import Book, Cause, Unreadable

PATIENCE = 120
"""Seconds."""
MOST_MEMORY = 1024**3


class Progress(msgspec.Struct, tag=True):
    done: int = 0
    pages: int = 0


class Failed(msgspec.Struct, tag=True):
    cause: Cause


class Done(msgspec.Struct, tag=True):
    book: Book


State = Progress | Failed | Done


def run(
    folder: Path, languages: list[str], locales: Sequence[str | Path], patience: float = PATIENCE
) -> None:
    """Read the folder's `file`, and return when `state` has the outcome."""
    words = {"LANGUAGES": [(code, code) for code in languages], "LOCALE_PATHS": locales}
    try:
        subprocess.run(
            [sys.executable, "-m", __name__, folder.resolve(), json.dumps(words, default=str)],
            cwd=Path(__file__).parents[3],
            stdin=subprocess.DEVNULL,
            timeout=patience,
            check=True,
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )
    except subprocess.SubprocessError:
        _tell(folder, Failed(Cause.TOO_HARD))
    finally:
        (folder / "file").unlink(missing_ok=True)


def state(folder: Path) -> State:
    """Raises FileNotFoundError if there is no such folder."""
    told = folder / "state"
    found: State = (
        msgspec.json.decode(told.read_bytes(), type=State) if told.exists() else Progress()
    )
    abandoned = time.time() - folder.stat().st_mtime > PATIENCE  # by a server that was stopped
    return Failed(Cause.TOO_HARD) if abandoned and isinstance(found, Progress) else found


def _tell(folder: Path, news: State) -> None:
    (folder / "next").write_bytes(msgspec.json.encode(news))
    (folder / "next").replace(folder / "state")


def _work(folder: Path, words: str) -> None:
    settings.configure(**json.loads(words))  # for the monsters' names
    from scarbook.adventures.reading.book import read  # the server itself never loads PDFium

    confine(PATIENCE, MOST_MEMORY)
    django.setup()
    try:
        book = read((folder / "file").read_bytes(), lambda *at: _tell(folder, Progress(*at)))
    except Unreadable as error:
        _tell(folder, Failed(error.cause))
    except MemoryError:
        _tell(folder, Failed(Cause.TOO_HARD))
    else:
        _tell(folder, Done(book))


if __name__ == "__main__":
    _work(Path(sys.argv[1]), sys.argv[2])
