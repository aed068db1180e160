"""The port that the server listens on, and how phones find it."""

import errno
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address

import click
import ifaddr

VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "wg")


def listen(port: int, *, lan: bool) -> socket.socket:
    try:
        return socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port), backlog=1024)
    except OSError as error:
        cause = "is already in use" if error.errno == errno.EADDRINUSE else "is not allowed here"
        raise click.ClickException(f"Port {port} {cause}. Choose another with --port.") from error


def lan_addresses() -> list[str]:
    return likeliest_first(
        (adapter.nice_name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    )


def likeliest_first(adapters: Iterable[tuple[str, str]]) -> list[str]:
    """A home network's address before those of containers and VPNs."""
    ranked = []
    for name, address in adapters:
        ip = IPv4Address(address)
        if not (ip.is_loopback or ip.is_link_local):
            virtual = name.lower().startswith(VIRTUAL_ADAPTERS)
            ranked.append((virtual, not address.startswith("192.168."), not ip.is_private, address))
    return [address for *_, address in sorted(ranked)]
