"""Files that are being read, or wait for the GM's yes. Each has a folder in the data folder."""

import re
import secrets
import shutil
import threading
import time
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _

from campaigns.accounts import rates
from campaigns.models import Member
from campaigns.refusals import Refusal
from scarbook.adventures.reading import process

KEPT = 24 * 60 * 60
"""Seconds."""
MOST_WAITING = 3
"""For each GM."""
READERS = rates.Places(3)
READERS_FOR_A_PERSON = rates.Places(2)


def _root() -> Path:
    root: Path = settings.DATA / "reading"
    return root


def start(member: Member, chunks: Iterable[bytes]) -> str:
    """The name by which to ask how it is going. No request waits for the reading."""
    name = f"{time.time_ns():x}{secrets.token_hex(8)}"
    folder = _root() / f"{member.pk}-{name}"
    with ExitStack() as places:
        places.enter_context(READERS_FOR_A_PERSON.taken(member.person_id))
        places.enter_context(READERS.taken())
        rates.UPLOADS.spend(member.person_id)
        for earlier in sorted(_root().glob(f"{member.pk}-*"))[: 1 - MOST_WAITING]:
            shutil.rmtree(earlier, ignore_errors=True)
        folder.mkdir(parents=True)
        with (folder / "file").open("wb") as file:
            file.writelines(chunks)
        threading.Thread(target=_read, args=(folder, places.pop_all()), daemon=True).start()
    return name


def _read(folder: Path, places: ExitStack) -> None:
    with places, suppress(FileNotFoundError):  # later uploads have pushed it out
        process.run(folder, list(dict(settings.LANGUAGES)), settings.LOCALE_PATHS)


def state(member: Member, name: str) -> process.State:
    if re.fullmatch(r"[0-9a-f]{1,40}", name):
        with suppress(FileNotFoundError):
            return process.state(_root() / f"{member.pk}-{name}")
    raise Refusal(_("That preview is out of date. Read the text again."))


def clear_old() -> None:
    for folder in _root().glob("*"):
        with suppress(FileNotFoundError):
            if time.time() - folder.stat().st_mtime > KEPT:
                shutil.rmtree(folder)
