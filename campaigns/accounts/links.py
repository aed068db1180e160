"""Links meant for another device, and reading them there."""

import re
from dataclasses import dataclass
from ipaddress import ip_address

from django.apps import apps
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse

from campaigns.accounts.models import CODE_LENGTH, OneTimeLink
from campaigns.common.adapters import lan_addresses

PASTED = re.compile(r"/(?:sign-in|join)/[\w-]+(?:/seat)?", re.ASCII)


@dataclass(frozen=True)
class SharedLink:
    url: str
    reachable: bool
    code: str = ""

    @property
    def spaced_code(self) -> str:
        return f"{self.code[: CODE_LENGTH // 2]}-{self.code[CODE_LENGTH // 2 :]}"


def is_loopback(host: str) -> bool:
    domain, _ = split_domain_port(host)
    try:
        address = ip_address(domain.strip("[]"))
    except ValueError:
        return domain == "localhost" or domain.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def lan_url() -> str:
    """Say where phones find this machine now: a laptop may change networks while it serves."""
    if settings.LAN_URL or not settings.LAN_PORT:
        return str(settings.LAN_URL)
    return next((f"http://{address}:{settings.LAN_PORT}" for address in lan_addresses()), "")


def shared_link(request: HttpRequest, path: str, code: str = "") -> SharedLink:
    local = is_loopback(request.get_host())
    if local and (url := lan_url()):
        return SharedLink(url + path, reachable=True, code=code)
    return SharedLink(request.build_absolute_uri(path), reachable=not local, code=code)


def path_for(typed: str) -> str | None:
    """Where a pasted link or a short code leads. It is always on this server."""
    if found := PASTED.search(typed):
        return f"{found[0]}/"
    code = "".join(each for each in typed.upper() if each.isascii() and each.isalnum())
    for model in apps.get_models():
        if issubclass(model, OneTimeLink) and model.find(code):
            return reverse(model.route, args=[code])
    return None
