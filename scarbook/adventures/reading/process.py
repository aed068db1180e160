"""Reading in a process of its own, which a hostile file can hang or crash without harm.

All that passes between it and the server is in one folder, so any worker can say how it is going.
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import django
import msgspec
from django.conf import settings

from campaigns.common.confining import confine
from scarbook.adventures.reading.found import Book, Cause, Spot, Unreadable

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
    folder: Path,
    languages: list[str],
    locales: Sequence[str | Path],
    series: str = "",
    patience: float = PATIENCE,
) -> None:
    """Read the folder's `file`, and return when `state` has the outcome."""
    words = {"LANGUAGES": [(code, code) for code in languages], "LOCALE_PATHS": locales}
    try:
        _start(patience, "read", folder.resolve(), json.dumps(words, default=str), series)
    except subprocess.SubprocessError:
        _tell(folder, Failed(Cause.TOO_HARD))


def clip(file: Path, spot: Spot) -> str:
    """Return the words in this box of a PDF. Raises Unreadable."""
    try:
        printed = _start(PATIENCE, "clip", file.resolve(), msgspec.json.encode(spot).decode())
    except subprocess.SubprocessError as error:
        raise Unreadable(Cause.TOO_HARD) from error
    found: str | Failed = msgspec.json.decode(printed, type=str | Failed)
    if isinstance(found, Failed):
        raise Unreadable(found.cause)
    return found


def _start(patience: float, *arguments: str | Path) -> bytes:
    return subprocess.run(
        [sys.executable, "-m", __name__, *arguments],
        cwd=Path(__file__).parents[3],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        timeout=patience,
        check=True,
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    ).stdout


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


def _read(folder: Path, words: str, series: str) -> None:
    settings.configure(**json.loads(words))  # for the monsters' names
    from scarbook.adventures.reading.book import read  # the server itself never loads PDFium

    confine(PATIENCE, MOST_MEMORY)
    django.setup()
    data = (folder / "file").read_bytes()
    try:
        book = read(data, lambda *at: _tell(folder, Progress(*at)), series)
    except Unreadable as error:
        _tell(folder, Failed(error.cause))
    except MemoryError:
        _tell(folder, Failed(Cause.TOO_HARD))
    else:
        _tell(folder, Done(book))


def _clip(file: Path, spot: str) -> None:
    from scarbook.adventures.reading.book import clipped

    confine(PATIENCE, MOST_MEMORY)
    try:
        found: str | Failed = clipped(file.read_bytes(), msgspec.json.decode(spot, type=Spot))
    except Unreadable as error:
        found = Failed(error.cause)
    sys.stdout.buffer.write(msgspec.json.encode(found))


if __name__ == "__main__":
    jobs: dict[str, Callable[..., None]] = {"read": _read, "clip": _clip}
    jobs[sys.argv[1]](Path(sys.argv[2]), *sys.argv[3:])
