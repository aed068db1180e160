"""What the server does unasked: it keeps backups, and clears out what has expired."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path

import click
from django.conf import settings
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Q
from django.utils import timezone

from campaigns.accounts.models import Device, Receipt, SignInLink, Tally
from campaigns.common.outages import close_failed_cursor
from campaigns.journal import index, upkeep
from campaigns.journal.models import Entry
from campaigns.models import KEPT_AFTER_DELETION, Campaign, SeatLink
from scarbook import locks
from scarbook.adventures.models import Adventure
from scarbook.archive import backups, dailies
from scarbook.commands import losses
from scarbook.originals import uploads
from scarbook.pictures import storage
from scarbook.table.moves import showing
from sheets.models import Character

KEPT = {"daily": 7, "before-upgrade": 3}
HOUR = 60 * 60
DAY = timedelta(days=1)


def prune(reason: str) -> None:
    """One that a wrong clock dated ahead takes no place from the others."""
    tomorrow = f"{reason}-{timezone.now() + DAY:%Y-%m-%d}"
    past = [file for file in backups.kept_folder().glob(f"{reason}-*.zip") if file.name < tomorrow]
    for old in sorted(past)[: -KEPT[reason]]:
        old.unlink(missing_ok=True)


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
    backups.sweep(file.parent)
    if not file.exists():
        losses.name_pictures(losses.DAMAGED_IN_THE_DATABASE, backups.back_up(file))
        prune("daily")
        dailies.drop_pool(file.parent)
        for damaged in dailies.share_pictures(file):
            click.echo(f"The backup {damaged} is damaged. Today's is whole.", err=True)


def cautious_now() -> datetime:
    """At most a week after the last sign of life before today, in case the clock is far ahead.

    After a long rest that is true, the next day's run has today's backup to go by.
    """
    now = timezone.now()
    earlier = Entry.objects.filter(at__lt=now - DAY).order_by("-pk")
    days = list(earlier.values_list("at", flat=True)[:1])
    for file in (settings.DATA / "backups").glob("daily-*.zip"):
        with suppress(ValueError):
            days.append(datetime.fromisoformat(f"{file.stem.removeprefix('daily-')}T00:00Z"))
    return min(now, max((day for day in days if day < now - DAY), default=now) + 7 * DAY)


def clear_expired() -> None:
    now = timezone.now()
    soon = (now, now + 7 * DAY)  # none of these lasts so long, unless a wrong clock made it
    Tally.objects.exclude(until__range=soon).delete()
    for expiring in (SignInLink, SeatLink, Receipt):
        expiring.objects.exclude(expires__range=soon).delete()
    now = cautious_now()  # the rest cannot be had again
    unused = Q(seen__lt=now - timedelta(seconds=settings.SESSION_COOKIE_AGE))
    Device.objects.filter(unused | Q(expire_date__lte=now)).delete()
    for model in (Character, Adventure):
        model.objects.filter(deleted__lt=now - KEPT_AFTER_DELETION).delete()
    for campaign in Campaign.objects.filter(deleted__lt=now - KEPT_AFTER_DELETION):
        storage.purge(campaign)
    upkeep.forget_old_trails(now)
    storage.clear_unused(now)


def clear_unless_another_machine_is() -> None:
    with locks.if_free(locks.CLEARING) as is_ours:
        if is_ours:
            clear_expired()


def run_once() -> None:
    """The backup comes first, so that it holds what is then purged."""
    chores = {
        "take the daily backup": back_up_daily,
        "clear out expired data": clear_unless_another_machine_is,
        "clear out adventures that were read": uploads.clear_old,
        "put away what ended sessions left on show": showing.put_away_after_pauses,
        "prepare long logs for searching": index.word_long_logs,
    }
    for purpose, chore in chores.items():
        try:
            with connection.execute_wrapper(close_failed_cursor):
                chore()
        except (backups.Failure, DatabaseError, OSError) as error:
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
