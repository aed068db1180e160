"""The host's settings, read from variables. A wrong one stops the start with one line."""

import os
import re
from contextlib import suppress
from ipaddress import ip_network
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import SplitResult, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from django.db.backends.signals import connection_created
from django.dispatch import receiver

N = TypeVar("N", int, float)

POSTGRESQL = "django.db.backends.postgresql"
SHORTEST_KEY, LONGEST_KEY = 50, 1000
HOST_AND_PORT = re.compile(r"([a-z0-9][a-z0-9.-]*|\[[a-f0-9:]+\])(:[0-9]+)?")
WAIT_FOR_A_LOCK = 5
"""Seconds. It is shorter than a page's patience, so that the page hears why."""


class WrongSetting(ImproperlyConfigured):
    pass


env = environ.Env()


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def number(name: str, cast: type[N], default: N, allowed: tuple[N, N], meaning: str) -> N:
    with suppress(ValueError):
        # Given `float` itself, the library would drop the letter from "1e3" and read 13.
        value: N = env(name, lambda given: cast(given)) if text(name) else default
        if allowed[0] <= value <= allowed[1]:
            return value
    raise WrongSetting(f"{name} must be {meaning}.")


def one_of(name: str, *allowed: str) -> str:
    """The first is the default."""
    value = text(name).lower() or allowed[0]
    if value not in allowed:
        raise WrongSetting(f"{name} is {value!r}. Set it to one of: {', '.join(allowed)}.")
    return value


def flag(name: str) -> bool:
    one_of(name, "0", "1", "false", "true")  # the library takes any other word for false
    return bool(env.bool(name, False))


def factor(name: str) -> float:
    return number(name, float, 1, (0, 1e6), "a number: 2 doubles the limits, and 0 lifts them")


def megabytes(name: str, default: int) -> int:
    return number(name, int, default, (1, 100_000), "a whole number of megabytes, such as 500")


def largest_import() -> int:
    return megabytes("SCARBOOK_LARGEST_IMPORT", 100)


def file_allowance() -> int:
    return megabytes("SCARBOOK_FILE_ALLOWANCE", 500)


def origin(name: str) -> SplitResult | None:
    given = text(name)
    if not given:
        return None
    try:
        url = urlsplit(given.rstrip("/").lower())
        fits = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        fits = False
    if not fits or not HOST_AND_PORT.fullmatch(url.netloc):
        raise WrongSetting(f"{name} must be an address such as https://scarbook.example.org.")
    if url.path or url.query or url.fragment:
        raise WrongSetting(f"{name} must have no path. Give Scarbook a host name of its own.")
    usual_port = ":443" if url.scheme == "https" else ":80"
    return url._replace(netloc=url.netloc.removesuffix(usual_port))


def networks(name: str, default: list[str]) -> list[str]:
    found = env.list(name, str.strip) if text(name) else default
    try:
        return [str(ip_network(each, strict=False)) for each in found if each]
    except ValueError as error:
        example = "127.0.0.1,10.0.0.0/8"
        raise WrongSetting(f"{name} must list addresses or networks, as in {example}.") from error


def secret_key(name: str) -> str:
    key = text(name)
    if key and not (SHORTEST_KEY <= len(key) <= LONGEST_KEY and key.isascii()):
        raise WrongSetting(
            f"{name} must be {SHORTEST_KEY} to {LONGEST_KEY} random ASCII characters."
        )
    return key


def sqlite(file: Path) -> dict[str, Any]:
    options = {
        "transaction_mode": "IMMEDIATE",
        "timeout": WAIT_FOR_A_LOCK,
        # Each thread has a cache of pages, which any other's write empties, so 500 KB is enough.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-500",
    }
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": file,
        "CONN_MAX_AGE": None,
        "OPTIONS": options,
    }


def postgresql(name: str) -> dict[str, Any] | None:
    url = text(name)
    if not url:
        return None
    try:
        database = env.db_url_config(url) if url.startswith("postgres") else {}
    except ValueError:
        database = {}
    if database.get("ENGINE") != POSTGRESQL or not database.get("NAME"):
        example = "postgres://user:password@host:5432/scarbook"
        raise WrongSetting(f"{name} must look like {example}. Unset it to use SQLite.")
    return dict(
        database,
        CONN_MAX_AGE=None,
        CONN_HEALTH_CHECKS=True,  # so that a restart of PostgreSQL fails no later request
        OPTIONS={"connect_timeout": 3} | database.get("OPTIONS", {}),
    )


@receiver(connection_created)
def limit_lock_waits(connection: Any, **_: Any) -> None:
    """Give a PostgreSQL connection our lock timeout, unless its URL has set one."""
    # It is a statement because PgBouncer refuses a connection that has start-up options.
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT set_config(name, %s, false) FROM pg_settings"
                " WHERE name = 'lock_timeout' AND source <> 'client'",
                [f"{WAIT_FOR_A_LOCK}s"],
            )
