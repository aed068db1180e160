"""How machines that share one PostgreSQL keep out of each other's way: by advisory locks, which
end with their connection however a process ends. On SQLite there is one machine, and no need."""

import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress

from django.db import Error, connection

from scarbook.environment import limit_lock_waits

MIGRATING, IN_USE, CLEARING = 1981, 1982, 1983
LOOK_AGAIN = 1
"""Seconds."""


class Taken(Exception):
    pass


@contextmanager
def in_turn(lock: int) -> Iterator[None]:
    """Waits for as long as it takes."""
    if connection.vendor != "postgresql":
        yield
        return
    import pglock  # only here, since its driver would take 8 MiB of a server on SQLite

    with pglock.advisory(lock, timeout=None, side_effect=pglock.Raise):
        limit_lock_waits(connection)  # pglock has reset the timeout to the server's default
        yield


def if_free(lock: int) -> AbstractContextManager[bool]:
    """Gives whether it has the lock."""
    if connection.vendor != "postgresql":
        return nullcontext(True)
    import pglock

    return pglock.advisory(lock, timeout=0)


@contextmanager
def held(lock: int, *, alone: bool) -> Iterator[None]:
    """Raises `Taken` at once. A thread holds it, and takes it again if PostgreSQL restarts."""
    import pglock

    advisory = pglock.advisory(lock, shared=not alone, timeout=0)
    taken, done = Future[bool](), threading.Event()

    def keep() -> None:
        with closing(connection):  # this thread's own
            try:
                taken.set_result(has_it := advisory.acquire())
            except Exception as error:
                taken.set_exception(error)
                return
            while not done.wait(LOOK_AGAIN):
                if not (has_it and connection.is_usable()):
                    has_it = False
                    with suppress(Error):
                        connection.close()
                        has_it = advisory.acquire()

    keeper = threading.Thread(target=keep, name="lock", daemon=True)
    keeper.start()
    try:
        if not taken.result():
            raise Taken
        yield
    finally:
        done.set()
        keeper.join(0.2)  # it may be waiting on a dead line, and Ctrl-C must not
