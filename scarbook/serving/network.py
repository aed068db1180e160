"""The port that the server listens on, and how phones find it."""

import errno
import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address

import click
import ifaddr

VIRTUAL_ADAPTER = re.compile(
    # Linux and macOS give short names. macOS numbers its virtual machines' bridges from 100.
    r"^(docker|podman|br-|bridge\d{3}|veth|virbr|lx[cd]br|vbox|vmnet|vnic|u?tun|tap|wg|zt)"
    # Windows gives descriptions, such as "VirtualBox Host-Only Ethernet Adapter".
    r"|virtual|vmware|hyper-v|vpn|tunnel|tailscale|wireguard|zerotier|hamachi|loopback",
    re.IGNORECASE,
)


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
            virtual = bool(VIRTUAL_ADAPTER.search(name))
            # On a real network that address is the router's, so this machine made this one.
            is_gateway = address.endswith(".1")
            unusual = not address.startswith("192.168.")
            ranked.append((virtual, is_gateway, unusual, not ip.is_private, address))
    return [address for *_, address in sorted(ranked)]
