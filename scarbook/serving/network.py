"""The port that the server listens on, and the addresses that lead to it."""

import errno
import socket
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import click

REMEMBERED = "address"
"""The file in the data folder that holds the address which people were last given."""


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        if error.errno not in (errno.EADDRINUSE, errno.EACCES):
            raise click.ClickException(
                f"This machine has no address {host}. Change --host."
            ) from error
        cause = "is already in use" if error.errno == errno.EADDRINUSE else "is not allowed here"
        raise click.ClickException(f"Port {port} {cause}. Choose another with --port.") from error
    # Connections inherit this. Without it, an answer's body can wait 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def local_url(listener: socket.socket) -> str:
    """Give an address that this machine's own browser can use, whichever network it is on."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def is_private(listener: socket.socket) -> bool:
    return ip_address(listener.getsockname()[0]).is_loopback


def remembered_url(folder: Path) -> str:
    with suppress(OSError):
        return (folder / REMEMBERED).read_text("ascii", "ignore").strip()
    return ""


def remember_url(folder: Path, url: str) -> None:
    with suppress(OSError):  # a full disk must not stop the start
        (folder / REMEMBERED).write_text(url)
