"""This machine's addresses on the networks that it is connected to."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr

VIRTUAL_ADAPTER = re.compile(
    # Linux and macOS give short names. macOS numbers its virtual machines' bridges from 100.
    r"^(docker|podman|br-|bridge\d{3}|veth|virbr|lx[cd]br|vbox|vmnet|vnic|u?tun|tap|wg|zt)"
    # Windows gives descriptions, such as "VirtualBox Host-Only Ethernet Adapter".
    r"|virtual|vmware|hyper-v|vpn|tunnel|tailscale|wireguard|zerotier|hamachi|loopback",
    re.IGNORECASE,
)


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
