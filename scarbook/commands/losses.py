"""What may have befallen the data since the last start. Nothing begins afresh without a word."""

from pathlib import Path

import click
from django.conf import settings
from django.db import DatabaseError, connections
from django.db.migrations.recorder import MigrationRecorder

from campaigns.accounts.models import Device
from campaigns.common.outages import Outage, cause_of
from scarbook.archive import snapshots
from scarbook.commands import pasting
from scarbook.commands.people import shown

DAMAGED_IN_THE_DATABASE = "These pictures are damaged in the database. Upload them again:"
NOT_RESTORED = (
    "These pictures were damaged or missing, in some or all of their sizes. All else is back. "
    "Upload them again, or restore again with the other files of backups/ beside this one:"
)


def name_pictures(heading: str, lost: list[str]) -> None:
    if lost:
        click.echo("\n  ".join([heading, *map(shown, lost)]), err=True)


def newest_backup() -> Path | None:
    kept = (settings.DATA / "backups").glob("*.zip")
    return max(kept, key=lambda file: file.stat().st_mtime, default=None)


def refuse_an_emptied_database() -> None:
    """A week of its daily backups would push the good ones out."""
    if snapshots.is_empty(connections["default"]) and (backup := newest_backup()):
        restore = pasting.command("restore", backup, "--data", settings.DATA)
        raise click.ClickException(
            f"The database is empty, but there are backups. Move {backup.parent} away to start "
            f"afresh, or bring it back with: {restore}"
        )


def check_writable() -> None:
    """Raises the database's own error. It writes nothing, so a full disk passes."""
    try:
        MigrationRecorder(connections["default"]).migration_qs.filter(pk=0).update(app="")
    except DatabaseError as error:
        if cause_of(error) is not Outage.LOCKED:
            raise


def warn_of_a_new_key() -> None:
    """It is no refusal: a host may have deleted the key in order to sign everyone out."""
    if Device.objects.exists():
        backup = newest_backup()
        click.echo(
            f"{settings.DATA / 'secret-key'} was missing, and its replacement signs everyone out. "
            f"To undo that, put back the secret-key in {backup or 'a backup'}, and start again.",
            err=True,
        )
