"""Runs the app under uvicorn, and tells the person at the terminal how to get in."""

import socket
from contextlib import closing, suppress
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

import click
import segno
import uvicorn
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from uvicorn.supervisors import Multiprocess

from accounts.models import Person, SignInLink
from forecast.foretelling import forecaster
from scarbook import bundles, housekeeping


def prepare() -> None:
    """Collect the static files unless they are as they were, so a restart needs no free disk."""
    digest = sha256(f"{version('whitenoise')} {bundles.libraries()}".encode())
    for file in sorted(bundles.STATIC.rglob("*")):
        if file.is_file():
            digest.update(bytes(file) + file.read_bytes())
    done = Path(settings.STATIC_ROOT) / f".{digest.hexdigest()[:16]}"
    if not done.exists():
        call_command("collectstatic", interactive=False, clear=True, verbosity=0)
        done.touch()


def greet(local_url: str, lan_urls: list[str] | None, *, demo: bool) -> None:
    click.echo(f"Scarbook is at {local_url}/ (Ctrl-C stops it)")
    in_postgresql = "PostgreSQL and " * (connection.vendor == "postgresql")
    click.echo(f"Its data is in {in_postgresql}{settings.DATA}")
    if settings.URL:
        click.echo(f"People reach it at {settings.URL.geturl()}/, through your proxy.")
    elif lan_urls is None:
        click.echo("Only this machine can reach it. Add --lan to let phones in.")
    elif not lan_urls:
        click.echo("This machine is on no network, so phones cannot reach it yet.")
    else:
        others = [url for url in lan_urls if url != settings.LAN_URL]
        click.echo(f"Phones on this network: {settings.LAN_URL}/")
        if others:
            click.echo(f"This machine is also at {', '.join(others)}")
        with suppress(UnicodeEncodeError):  # a console without block characters
            segno.make(f"{settings.LAN_URL}/", micro=False).terminal(compact=True, border=2)

    url = settings.URL.geturl() if settings.URL else settings.LAN_URL or local_url
    if host := Person.objects.filter(is_host=True).first():
        command = f'scarbook signin-link --id {host.pk} --data "{settings.DATA}" --url {url}'
        click.echo(f"If the host is not signed in anywhere, this prints a link: {command}")
    else:
        click.echo(f"Create the first account: {url}{SignInLink.issue(None, SignInLink.LONG)}")
    if demo:
        from scarbook.demo import demo_people, demo_screen

        for role, person in demo_people().items():
            click.echo(f"{role}: {url}{SignInLink.issue(person, SignInLink.LONG)}")
        if path := demo_screen():
            click.echo(f"Screen: {url}{path}")


def run(listener: socket.socket, workers: int) -> None:
    config = uvicorn.Config(
        "scarbook.asgi:application",
        lifespan="on",
        # Windows' default stops accepting after one aborted connection (CPython issue 93821).
        loop="asyncio:SelectorEventLoop",
        http="scarbook.serving.connections:Impatient",
        log_config=None,  # ours, which leaves tokens out
        log_level="error",
        access_log=False,  # paths hold tokens
        workers=workers,
        proxy_headers=bool(settings.TRUSTED_PROXIES),
        forwarded_allow_ips=settings.TRUSTED_PROXIES,
        timeout_worker_healthcheck=30,
        server_header=False,
        ws="websockets-sansio",
        ws_max_size=3072,
        ws_per_message_deflate=False,  # costs memory for each socket, on messages of a few bytes
        timeout_keep_alive=20,  # longer than the wait between moves in a fight
        timeout_graceful_shutdown=1,
    )
    with suppress(KeyboardInterrupt), closing(forecaster), housekeeping.running():
        if workers > 1:
            Multiprocess(config, [listener]).run()
        else:
            uvicorn.Server(config).run(sockets=[listener])
