"""The `scarbook` command. Django is imported late, once the data folder is known."""

import json
import os
import tempfile
from pathlib import Path

import click

from scarbook import folders, network

data_option = click.option(
    "--data",
    metavar="DIR",
    type=click.Path(path_type=Path, readable=False),
    help="The folder that holds the database and the secret key.",
)


def open_data(data: Path | None) -> None:
    """Check the data folder, start Django on it and bring its database up to date."""
    if data:
        os.environ["SCARBOOK_DATA"] = str(data)
    folder = folders.data_folder()
    try:
        folders.secret_key(folder)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        message = f"Cannot write to {folder}: {error.strerror}. Choose another with --data."
        raise click.ClickException(message) from error

    import django
    from django.core.management import call_command
    from django.db import DatabaseError

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scarbook.settings")
    django.setup()
    try:
        call_command("migrate", verbosity=0)
    except DatabaseError as error:
        raise click.ClickException(f"Cannot open the database in {folder}: {error}.") from error


@click.group()
@click.version_option(package_name="scarbook")
def main() -> None:
    """Live character sheets, dice and a log for B/X Actions & Stress."""


@main.command()
@click.option("--port", metavar="N", type=click.IntRange(0, 65535), default=8000, show_default=True)
@data_option
@click.option("--lan", is_flag=True, help="Let phones on the same network connect.")
@click.option("--demo", is_flag=True, help="Add a campaign in mid-adventure, and links into it.")
def serve(port: int, data: Path | None, lan: bool, demo: bool) -> None:
    """Set everything up and run the server."""
    listener = network.listen(port, lan=lan)
    port = listener.getsockname()[1]
    lan_urls = [f"http://{address}:{port}" for address in network.lan_addresses()] if lan else []
    if lan_urls:
        os.environ.setdefault("SCARBOOK_LAN_URL", lan_urls[0])
    open_data(data)

    from scarbook import server

    server.prepare()
    server.greet(f"http://127.0.0.1:{port}", lan_urls if lan else None, demo=demo)
    server.run(listener)


@main.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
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
