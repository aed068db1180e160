"""Opening the data folder and its database. Django is imported late, once the folder is known."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from scarbook import folders


def choose_folder(data: Path | None) -> Path:
    if data:
        os.environ["SCARBOOK_DATA"] = str(data)
    return folders.data_folder()


def start_django(folder: Path) -> bool:
    """Returns whether the key in use was only now made."""
    try:
        had_key = folders.has_key(folder) or os.environ.get("SCARBOOK_SECRET_KEY", "").strip()
        folders.secret_key(folder)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        message = f"Cannot write to {folder}: {error.strerror}. Choose another with --data."
        raise click.ClickException(message) from error

    import django

    from scarbook.environment import WrongSetting

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scarbook.settings")
    try:
        django.setup()
    except WrongSetting as error:
        raise click.ClickException(str(error)) from error
    return not had_key


def unusable(error: Exception, folder: Path) -> click.ClickException:
    cause = str(error).strip().partition("\n")[0].rstrip(".")
    if uses_postgresql():
        return click.ClickException(f"Cannot use PostgreSQL: {cause}. Check DATABASE_URL.")
    return click.ClickException(f"Cannot open the database in {folder}: {cause}.")


def uses_postgresql() -> bool:
    return bool(os.environ.get("DATABASE_URL", "").strip())


def whereabouts(folder: Path) -> str:
    return f"PostgreSQL and {folder}" if uses_postgresql() else str(folder)


def lock(file: Path, *, alone: bool, if_taken: str) -> None:
    """SQLite's file locks work on every system, and end with the process however it ends."""
    try:
        holder = sqlite3.connect(file, timeout=0.5, isolation_level=None)
        click.get_current_context().call_on_close(holder.close)
        holder.execute("PRAGMA journal_mode=OFF")  # so that a full disk does not stop it
        holder.execute("BEGIN EXCLUSIVE" if alone else "BEGIN")
        holder.execute("SELECT * FROM sqlite_master").fetchall()
    except sqlite3.Error as error:
        is_taken = error.sqlite_errorcode == sqlite3.SQLITE_BUSY
        message = if_taken if is_taken else f"Cannot lock {file}: {error}."
        raise click.ClickException(message) from error


def be_the_only_server(folder: Path) -> None:
    """Only PostgreSQL tells one server's pages of another's moves."""
    if not uses_postgresql():
        message = f"Another server is running on {folder}. Stop it, or choose another with --data."
        lock(folder / "serving", alone=True, if_taken=message)


def hold(folder: Path, *, alone: bool = False) -> None:
    """Until the command ends, keep a restore out of the folder; or, `alone`, everyone else."""
    from scarbook.archive import backups

    if alone:
        message = f"A server or another command is using {folder}. Stop it first."
    else:
        message = f"A backup is being restored into {folder}. Wait for it to finish."
    lock(folder / "in-use", alone=alone, if_taken=message)
    backups.sweep_restores()
    if uses_postgresql():
        hold_postgresql(folder, alone=alone)


def hold_postgresql(folder: Path, *, alone: bool) -> None:
    """The same, for the other machines that use the database."""
    from django.db import Error, connection

    from scarbook import locks

    try:
        click.get_current_context().with_resource(locks.held(locks.IN_USE, alone=alone))
        with connection.cursor() as cursor:
            [(encoding,)] = cursor.execute("SHOW server_encoding")
    except locks.Taken as error:
        if alone:
            message = "A server or another command is using the database. Stop it on every machine."
        else:
            message = "A backup is being restored into the database. Wait for it to finish."
        raise click.ClickException(message) from error
    except Error as error:
        raise unusable(error, folder) from error
    if encoding != "UTF8":
        message = f"The database's encoding is {encoding}. Point DATABASE_URL at one in UTF8."
        raise click.ClickException(message)


def migrate(folder: Path) -> None:
    from django.core.management import call_command
    from django.db import DatabaseError, connections

    from scarbook import housekeeping, locks
    from scarbook.archive.backups import Failure
    from scarbook.archive.snapshots import ids_kept
    from scarbook.commands import losses

    try:
        with locks.in_turn(locks.MIGRATING):  # machines may start together
            losses.refuse_an_emptied_database()
            if file := housekeeping.back_up_before_migrating():
                click.echo(f"Upgrading the database. It was backed up to {file}")
            with ids_kept(connections["default"]):
                call_command("migrate", verbosity=0)
            losses.check_writable()
    except Failure as error:
        message = f"Cannot back up {folder} before upgrading it: {error}. Nothing was changed."
        raise click.ClickException(message) from error
    except DatabaseError as error:
        raise unusable(error, folder) from error


def open_data(data: Path | None) -> None:
    """For scripts: start Django on the data folder, with its database up to date."""
    folder = choose_folder(data)
    start_django(folder)
    migrate(folder)


@contextmanager
def beside_the_server(data: Path | None, url: str | None) -> Iterator[None]:
    """It never migrates: a running server may be older than this command."""
    from django.db import DatabaseError

    folder = choose_folder(data)
    if not (os.environ.get("DATABASE_URL") or os.path.isfile(folder / "scarbook.sqlite3")):  # noqa: PTH113
        raise click.ClickException(
            f"Found no database in {folder}. Name its folder with --data, or set DATABASE_URL."
        )
    if url:
        os.environ["SCARBOOK_URL"] = url
    has_new_key = start_django(folder)
    hold(folder)

    from scarbook.commands import losses

    try:
        if has_new_key:
            losses.warn_of_a_new_key()
        yield
    except DatabaseError as error:
        cause = str(error).strip().splitlines()[0]
        message = f"Cannot use the database: {cause}. After an upgrade, start the server first."
        raise click.ClickException(message) from error
