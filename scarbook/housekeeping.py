"""What the server does unasked: it keeps backups, and clears out what has expired."""

import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from accounts.models import Device, Receipt, SignInLink, Tally
from archive import backups
from campaigns.models import KEPT_AFTER_DELETION, Campaign, SeatLink
from journal import upkeep
from scarbook import locks
from sheets.models import Character

KEPT = {"daily": 7, "before-upgrade": 3}
HOUR = 60 * 60


def prune(reason: str) -> None:
    folder = backups.kept_folder()
    for old in sorted(folder.glob(f"{reason}-*.zip"))[: -KEPT[reason]]:
        old.unlink(missing_ok=True)
    for abandoned in folder.glob(f"{backups.SCRATCH}*"):  # by a server stopped in mid-backup
        if time.time() - abandoned.stat().st_mtime > HOUR:
            shutil.rmtree(abandoned, ignore_errors=True)


@backups.explained()
def back_up_before_migrating() -> Path | None:
    executor = MigrationExecutor(connection)
    pending = executor.migration_plan(executor.loader.graph.leaf_nodes())
    if not (pending and executor.loader.applied_migrations):
        return None
    file = backups.unused_name("before-upgrade")
    backups.back_up(file)
    prune("before-upgrade")
    return file


@backups.explained()
def back_up_daily() -> None:
    file = backups.kept_folder() / f"daily-{timezone.now():%Y-%m-%d}.zip"
    if not file.exists():
        backups.back_up(file)
        prune("daily")


def clear_expired() -> None:
    now = timezone.now()
    Device.objects.filter(expire_date__lte=now).delete()
    Tally.objects.filter(until__lte=now).delete()
    for expiring in (SignInLink, SeatLink, Receipt):
        expiring.objects.filter(expires__lte=now).delete()
    Character.objects.filter(deleted__lt=now - KEPT_AFTER_DELETION).delete()
    for campaign in Campaign.objects.filter(deleted__lt=now - KEPT_AFTER_DELETION):
        upkeep.purge(campaign)
    upkeep.forget_old_trails(now)


def clear_unless_another_machine_is() -> None:
    with suppress(locks.Taken), locks.held(locks.CLEARING, alone=True):
        clear_expired()


def run_once() -> None:
    """The backup comes first, so that it holds what is then purged."""
    chores = {
        "take the daily backup": back_up_daily,
        "clear out expired data": clear_unless_another_machine_is,
    }
    for purpose, chore in chores.items():
        try:
            chore()
        except (backups.Failure, DatabaseError) as error:
            click.echo(f"Cannot {purpose}: {error}. Trying again in an hour.", err=True)


@contextmanager
def running() -> Iterator[None]:
    """At once and then hourly, since a laptop sleeps through any fixed time of day."""
    stopped = threading.Event()

    def keep_house() -> None:
        while not stopped.is_set():
            run_once()
            connection.close()
            stopped.wait(HOUR)

    # Ctrl-C does not wait for it: every chore can be cut off and begun again.
    threading.Thread(target=keep_house, name="housekeeping", daemon=True).start()
    try:
        yield
    finally:
        stopped.set()
