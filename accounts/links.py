"""Links meant for another device."""

from dataclasses import dataclass
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port


@dataclass(frozen=True)
class SharedLink:
    url: str
    reachable: bool


def is_loopback(host: str) -> bool:
    domain, _ = split_domain_port(host)
    try:
        address = ip_address(domain.strip("[]"))
    except ValueError:
        return domain == "localhost" or domain.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def shared_link(request: HttpRequest, path: str) -> SharedLink:
    local = is_loopback(request.get_host())
    if local and settings.LAN_URL:
        return SharedLink(settings.LAN_URL + path, reachable=True)
    return SharedLink(request.build_absolute_uri(path), reachable=not local)
