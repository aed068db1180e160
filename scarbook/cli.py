"""The `scarbook` command. Django is imported late, once the data folder is known."""

import json
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from scarbook import folders, network

file_argument = click.argument("file", type=click.Path(path_type=Path, readable=False))
data_option = click.option(
    "--data",
    metavar="DIR",
    type=click.Path(path_type=Path, readable=False),
    help="The folder that holds the database and the secret key.",
)
url_option = click.option(
    "--url", metavar="URL", help="The address that people use, behind a reverse proxy."
)
id_option = click.option(
    "--id", "pk", metavar="N", type=click.IntRange(1, 2**62), help="For a name that several have."
)


def choose_folder(data: Path | None) -> Path:
    if data:
        os.environ["SCARBOOK_DATA"] = str(data)
    return folders.data_folder()


def start_django(folder: Path) -> None:
    try:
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


def unusable(error: Exception, folder: Path) -> click.ClickException:
    cause = str(error).strip().partition("\n")[0].rstrip(".")
    if uses_postgresql():
        return click.ClickException(f"Cannot use PostgreSQL: {cause}. Check DATABASE_URL.")
    return click.ClickException(f"Cannot open the database in {folder}: {cause}.")


def uses_postgresql() -> bool:
    return bool(os.environ.get("DATABASE_URL", "").strip())


def whereabouts(folder: Path) -> str:
    return f"PostgreSQL and {folder}" if uses_postgresql() else str(folder)


def hold(folder: Path, *, alone: bool = False) -> None:
    """Until the command ends, keep a restore out of the folder; or, `alone`, everyone else."""
    try:
        lock = sqlite3.connect(folder / "in-use", timeout=0.5, isolation_level=None)
        click.get_current_context().call_on_close(lock.close)
        # SQLite's file locks work on every system, and end with the process however it ends.
        lock.execute("BEGIN EXCLUSIVE" if alone else "BEGIN")
        lock.execute("SELECT * FROM sqlite_master").fetchall()
    except sqlite3.Error as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            message = f"Cannot lock {folder / 'in-use'}: {error}."
        elif alone:
            message = f"A server or another command is using {folder}. Stop it first."
        else:
            message = f"A backup is being restored into {folder}. Wait for it to finish."
        raise click.ClickException(message) from error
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

    from archive.backups import Failure
    from archive.snapshots import ids_kept
    from scarbook import housekeeping, locks

    try:
        with locks.in_turn(locks.MIGRATING):  # machines may start together
            if file := housekeeping.back_up_before_migrating():
                click.echo(f"Upgrading the database. It was backed up to {file}")
            with ids_kept(connections["default"]):
                call_command("migrate", verbosity=0)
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


@click.group()
@click.version_option(package_name="scarbook")
def main() -> None:
    """Live character sheets, dice and a log for B/X Actions & Stress."""


@main.command()
@click.option("--port", metavar="N", type=click.IntRange(0, 65535), default=8000, show_default=True)
@data_option
@click.option("--lan", is_flag=True, help="Let phones on the same network connect.")
@click.option("--demo", is_flag=True, help="Add a campaign in mid-adventure, and links into it.")
@url_option
@click.option("--host", metavar="ADDRESS", help="The address to listen on, as in a container.")
@click.option(
    "--workers",
    metavar="N",
    type=click.IntRange(1, 64),
    default=1,
    help="Processes, with PostgreSQL.",
)
def serve(
    port: int,
    data: Path | None,
    lan: bool,
    demo: bool,
    url: str | None,
    host: str | None,
    workers: int,
) -> None:
    """Set everything up and run the server."""
    if workers > 1 and not uses_postgresql():
        raise click.ClickException(
            "Several workers need PostgreSQL. Set DATABASE_URL, or leave out --workers."
        )
    if url:
        os.environ["SCARBOOK_URL"] = url
    listener = network.listen(host or ("0.0.0.0" if lan else "127.0.0.1"), port)
    port = listener.getsockname()[1]
    lan_urls = [f"http://{address}:{port}" for address in network.lan_addresses()] if lan else []
    if lan_urls:
        os.environ.setdefault("SCARBOOK_LAN_URL", lan_urls[0])
    folder = choose_folder(data)
    start_django(folder)
    hold(folder)
    migrate(folder)

    from scarbook import server

    server.prepare()
    server.greet(f"http://127.0.0.1:{port}", lan_urls if lan else None, demo=demo)
    server.run(listener, workers)


@main.command()
@file_argument
@data_option
def backup(file: Path, data: Path | None) -> None:
    """Copy everything into FILE. People can go on playing."""
    folder, name = choose_folder(data), click.format_filename(file)
    # In a mistyped folder a new key would be made, and the backup would sign everyone out.
    what, sign = ("key", "secret-key") if uses_postgresql() else ("database", "scarbook.sqlite3")
    needs_no_folder = uses_postgresql() and os.environ.get("SCARBOOK_SECRET_KEY")
    if not needs_no_folder and not os.path.isfile(folder / sign):  # noqa: PTH113 - it never raises
        raise click.ClickException(f"Found no {what} in {folder}. Name its folder with --data.")
    start_django(folder)
    hold(folder)

    from archive import backups

    try:
        backups.back_up(file)
    except backups.Failure as error:
        raise click.ClickException(f"Cannot back up to {name}: {error}.") from error
    click.echo(f"Backed up {whereabouts(folder)} to {name}")


@main.command()
@file_argument
@data_option
def restore(file: Path, data: Path | None) -> None:
    """Replace everything with the backup in FILE, setting the current data aside."""
    folder, name = choose_folder(data), click.format_filename(file)
    start_django(folder)
    hold(folder, alone=True)

    from archive import backups

    try:
        aside = backups.restore(file)
    except backups.Failure as error:
        raise click.ClickException(f"Cannot restore {name}: {error}.") from error
    click.echo(f"Restored {name} into {whereabouts(folder)}")
    if aside:
        click.echo(f"What was there before is in {aside}")
    if os.environ.get("SCARBOOK_SECRET_KEY", "").strip() not in ("", folders.secret_key(folder)):
        click.echo(
            "SCARBOOK_SECRET_KEY is not the backup's key, so everyone would be signed out. "
            f"Unset it, or set it to the text of {folder / 'secret-key'}."
        )


@contextmanager
def beside_the_server(data: Path | None, url: str | None) -> Iterator[None]:
    """It never migrates: a running server may be older than this command."""
    from django.db import DatabaseError

    folder = choose_folder(data)
    if not (os.environ.get("DATABASE_URL") or os.path.isfile(folder / "scarbook.sqlite3")):  # noqa: PTH113
        raise click.ClickException(f"Found no database in {folder}. Name its folder with --data.")
    if url:
        os.environ["SCARBOOK_URL"] = url
    start_django(folder)
    hold(folder)
    try:
        yield
    except DatabaseError as error:
        cause = str(error).strip().splitlines()[0]
        message = f"Cannot use the database: {cause}. After an upgrade, start the server first."
        raise click.ClickException(message) from error


@main.command("signin-link")
@click.argument("name", required=False)
@id_option
@data_option
@url_option
def signin_link(name: str | None, pk: int | None, data: Path | None, url: str | None) -> None:
    """Print a link that signs NAME in. The server may be running."""
    with beside_the_server(data, url):
        from scarbook import people

        person = people.find(name, pk)
        click.echo(people.described(person), err=True)
        people.print_link(person)


@main.command()
@click.argument("name", required=False)
@id_option
@click.option("--new", is_flag=True, help="Make an account for NAME, and print a link into it.")
@click.option("--revoke", is_flag=True, help="Take it back. Their campaigns stay.")
@data_option
@url_option
def allow(
    name: str | None, pk: int | None, new: bool, revoke: bool, data: Path | None, url: str | None
) -> None:
    """Let NAME create and import campaigns."""
    if new and (pk or revoke):
        raise click.UsageError("--new goes with neither --id nor --revoke.")
    with beside_the_server(data, url):
        from scarbook import people

        person = people.create(name) if new else people.find(name, pk)
        if revoke and person.is_host:
            raise click.ClickException("That is the host, who may always create campaigns.")
        person.is_allowed = not revoke
        person.save(update_fields=["is_allowed"])
        verdict = "No longer allowed" if revoke else "Allowed"
        click.echo(f"{verdict} to create campaigns: {people.described(person)}", err=True)
        if new:
            people.print_link(person)


@main.command()
@file_argument
def inspect(file: Path) -> None:
    """Print what would be read from FILE, as JSON, and change nothing."""
    from scarbook import inspection

    try:
        found, remarks = inspection.inspect(file)
    except inspection.Unreadable as error:
        name = click.format_filename(file)
        raise click.ClickException(f"Cannot read {name}: {error}.") from error
    click.echo(json.dumps(found, indent=2, default=str))
    for remark in remarks:
        click.echo(remark, err=True)
