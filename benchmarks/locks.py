"""How long the largest moves hold the write lock: `python -m benchmarks.locks [SIZE…]`.

A size is the number of rooms, lines of XP due or entries. It prints the longest transaction of each
request, in milliseconds of processor, on SQLite.
"""

import os
import sys
import time
from collections.abc import Iterator
from typing import Any

import django

SIZES = [200, 2000]


def held(seat: Any, route: str, *arguments: Any, **data: Any) -> float:
    from django.db import connection

    times: list[float] = []
    began = 0.0

    def watch(execute: Any, sql: str, *more: Any) -> Any:
        nonlocal began
        if sql.startswith("BEGIN"):
            began = time.thread_time()
        elif began and connection.in_atomic_block:
            connection.on_commit(lambda since=began: times.append(time.thread_time() - since))
            began = 0
        return execute(sql, *more)

    with connection.execute_wrapper(watch):
        seat.do(route, *arguments, **data)
    return max(times) * 1000


def moves(size: int) -> Iterator[tuple[str, float]]:
    from benchmarks.adventures import PROSE
    from campaigns.ledger.models import Earning
    from scarbook.adventures.marks.foes import memo
    from scarbook.adventures.models import Room
    from scarbook.notes.models import Note
    from tests.adventures.test_uploading import outcome
    from tests.factories import CharacterFactory, MemberFactory
    from tests.fights import fields_of
    from tests.journal.test_long_logs import repeat
    from tests.seats import Seat

    gm = Seat(MemberFactory(is_gm=True))
    rooms = (f"## {n}. Hall\n\n{PROSE}\n\n4 Imps: AC 7, HD {n}, ML 6" for n in range(1, size + 1))
    table = "## Wandering monsters (d6)\n\n1-3. 2 imps\n\n4-5. 1d4 ghouls\n\n6. A rat"
    page = gm.post("paste-adventure", pasted="\n\n".join([table, *rooms]))
    yield "keep an adventure", held(gm, "keep-adventure", **fields_of(outcome(gm, page)))
    room = Room.objects.filter(campaign=gm.campaign).get(number="1")
    yield "add a room", held(gm, "add-room", room)
    table_pk = room.adventure.tables.get().pk
    gm.do("set-wandering", chance=6, interval=1, level=1, table=table_pk)
    memo.cache_clear()
    yield "next turn, which brings imps", held(gm, "next-turn", dice=[1] * 6)

    hero = CharacterFactory(owner=gm.member)
    line = {"campaign": gm.campaign, "source": "treasure", "xp": 1}
    Earning.objects.bulk_create(Earning(origin=n, **line) for n in range(size))
    basis = fields_of(gm.get("award-tray"))["basis"][0]
    yield "award XP", held(gm, "award", basis=basis, treasure=size, characters=hero.pk)
    yield "undo that", held(gm, "undo", gm.latest)

    for name, times in (("Mill", 0), ("Inn", size), ("Ford", 20 * size)):
        gm.do("make-note", name=name, kind="place")
        gm.do("arrive", Note.objects.latest("pk"))
        repeat(gm.latest, times)
    pages = Note.objects.filter(campaign=gm.campaign)
    yield "hide a page, in a log 20 times that", held(gm, "hide-note", pages[0], hidden="on")
    yield "hide a page with that many lines", held(gm, "hide-note", pages[1], hidden="on")
    yield "undo that too", held(gm, "undo", gm.latest)


if __name__ == "__main__":
    from django.core.management import call_command

    sizes = list(map(int, sys.argv[1:])) or SIZES
    os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", DATABASE_URL="")  # a scratch folder
    django.setup()
    call_command("migrate", verbosity=0)
    columns = [dict(moves(size)) for size in sizes]
    print(" " * 36, *(f"{size:8}" for size in sizes))
    for name in columns[0]:
        print(f"{name:36}", *(f"{column[name]:8.0f}" for column in columns))
