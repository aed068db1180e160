"""Trouble with the database that is no bug of ours, and passes without a restart."""

import errno
import logging
import sqlite3
import time
from collections.abc import Callable
from enum import Enum
from typing import Any

from django.db import InterfaceError, InternalError, OperationalError

QUIET_FOR = 60
"""Seconds between two lines in the log about one cause."""

logger = logging.getLogger(__name__)


class Outage(Enum):
    DISK = "The disk is full, or cannot be written to"
    LOCKED = "The database is locked"
    AWAY = "The database cannot be reached"
    GONE = "The database has been deleted or replaced"


SQLITE = {
    sqlite3.SQLITE_BUSY: Outage.LOCKED,
    sqlite3.SQLITE_FULL: Outage.DISK,
    sqlite3.SQLITE_IOERR: Outage.DISK,
    sqlite3.SQLITE_READONLY: Outage.DISK,
    sqlite3.SQLITE_CANTOPEN: Outage.AWAY,
}
POSTGRESQL = {  # by the start of the SQLSTATE
    "55P03": Outage.LOCKED,
    "40P01": Outage.LOCKED,
    "53100": Outage.DISK,
    "58030": Outage.DISK,
    "25006": Outage.DISK,  # it is read-only
    "53300": Outage.AWAY,
    "57P": Outage.AWAY,
    "08": Outage.AWAY,
}

reported: dict[Outage, float] = {}


def cause_of(error: BaseException | None) -> Outage | None:
    if isinstance(error, OSError):
        return Outage.DISK if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) else None
    if not isinstance(error, OperationalError | InterfaceError | InternalError):
        return None
    if isinstance(error.__cause__, sqlite3.Error):
        return SQLITE.get(getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF)
    state = getattr(error.__cause__, "sqlstate", None) or "08"  # a lost connection has none
    return next((cause for start, cause in POSTGRESQL.items() if state.startswith(start)), None)


def noticed(error: BaseException | None) -> Outage | None:
    """The outage behind this error, if any. The host reads of it in one line a minute."""
    if cause := cause_of(error):
        report(cause, str(error).partition("\n")[0])
    return cause


def report(cause: Outage, detail: str) -> None:
    now = time.monotonic()
    if now - reported.get(cause, -QUIET_FOR) >= QUIET_FOR:
        reported[cause] = now
        logger.warning("%s: %s", cause.value, detail)


def close_failed_cursor(
    execute: Callable[..., Any], sql: str, params: Any, many: bool, context: dict[str, Any]
) -> Any:
    """For `connection.execute_wrapper`. Django leaves the cursor of a BEGIN that timed out to the
    collector, which may run in the thread that holds SQLite's lock. To free it, that thread waits
    for the cursor's connection, which may itself be waiting for the lock."""
    try:
        return execute(sql, params, many, context)
    except OperationalError:
        context["cursor"].close()
        raise
