"""A book of 100 pages through its screens: `python -m benchmarks.originals`.

Times are by the clock, since pages and boxes are read in processes of their own.
"""

import os
import re
import time
from collections.abc import Callable
from html import unescape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.adventures import LINES_OF_A_COLUMN, parts
from scarbook.commands.opening import open_data
from tests.adventures.files import two_column_pdf

PAGES = 100


def timed(work: str, request: Callable[[], Any]) -> Any:
    began = time.perf_counter()
    answer = request()
    print(f"{work:44}{time.perf_counter() - began:6.2f} s", flush=True)
    assert answer.status_code < 400, answer.text
    return answer


def measure() -> None:
    from django.core.management import call_command

    from scarbook.pictures.models import Original
    from tests.adventures.test_uploading import outcome, upload
    from tests.factories import MemberFactory
    from tests.fights import fields_of
    from tests.seats import Seat

    call_command("collectstatic", interactive=False, verbosity=0)
    gm, data = Seat(MemberFactory(is_gm=True)), two_column_pdf(parts(PAGES), LINES_OF_A_COLUMN)
    gm.get("adventures")
    preview = timed("the preview", lambda: upload(gm, data))
    timed("keeping it", lambda: gm.post("keep-adventure", **fields_of(preview)))
    original = Original.objects.get()
    adventure = original.adventure
    room = adventure.rooms.get(number="300")
    timed("a room's page: its tray", lambda: gm.get("room-page", original, room=room.pk))
    for work, size in (("its picture", "screen"), ("again", "screen"), ("zoomed", "full")):
        timed(f"  {work}", lambda size=size: gm.get("page-drawing", original, page=50, size=size))
    box = {"page": 50, "left": 5, "top": 5, "right": 50, "bottom": 30}
    timed("a box made a room", lambda: gm.post("clip-box", room, **box))

    page = timed("the document", lambda: gm.get("document", adventure)).text
    base = unescape(re.findall(r'(?s)<textarea id="document".*?>\n(.*?)</textarea>', page)[0])
    typed = {"base": base, "value": f"## 0. Porch\n\n2 bog imps.\n\n{base}"}
    for work in ("its first preview", "a later one"):
        timed(f"  {work}", lambda: gm.post("preview-document", adventure, **typed))
    timed("  saving a new first room", lambda: gm.post("save-document", adventure, **typed))

    again = outcome(gm, gm.post("read-again", original))
    other = outcome(gm, gm.post("choose-series", **fields_of(again) | {"series": "none"}))
    timed(
        "a reading that replaces every room", lambda: gm.post("keep-adventure", **fields_of(other))
    )


if __name__ == "__main__":
    os.environ.update(DJANGO_SETTINGS_MODULE="scarbook.settings", DATABASE_URL="")
    with TemporaryDirectory() as folder:
        open_data(Path(folder))
        measure()
