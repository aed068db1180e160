"""How machines that share one PostgreSQL keep out of each other's way: by advisory locks, which
end with their connection however a process ends. On SQLite there is one machine, and no need."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import Error, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database

MIGRATING, IN_USE, CLEARING = 1981, 1982, 1983
LOOK_AGAIN = 1
"""Seconds."""


class Taken(Exception):
    pass


def take(database: Database, lock: int, *, alone: bool) -> bool:
    with database.cursor() as cursor:
        cursor.execute(f"SELECT pg_try_advisory_lock{'' if alone else '_shared'}(%s)", [lock])
        return bool(cursor.fetchone()[0])


@contextmanager
def held(lock: int, *, alone: bool) -> Iterator[None]:
    """Raises `Taken` at once. The lock is taken again after a restart of PostgreSQL."""
    if connection.vendor != "postgresql":
        yield
        return
    own, done = connections.create_connection("default"), threading.Event()
    own.inc_thread_sharing()
    if not take(own, lock, alone=alone):
        own.close()
        raise Taken

    def keep() -> None:
        while not done.wait(LOOK_AGAIN):
            if not own.is_usable():
                with suppress(Error):
                    own.close()
                    if not take(own, lock, alone=alone):
                        own.close()

    keeper = threading.Thread(target=keep, name="lock", daemon=True)
    keeper.start()
    try:
        yield
    finally:
        done.set()
        keeper.join(0.2)  # it may be waiting on a dead line, and Ctrl-C must not
        if not keeper.is_alive():
            own.close()


@contextmanager
def in_turn(lock: int) -> Iterator[None]:
    """Waits for as long as it takes."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET lock_timeout = 0")
            cursor.execute("SELECT pg_advisory_lock(%s)", [lock])
    try:
        yield
    finally:
        connection.close()
