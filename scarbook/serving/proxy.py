"""Behind a reverse proxy, every request is taken as made to the one public address.

Cookies, the CSRF and socket origin checks and the links in invites then follow from it, whatever
the proxy does to the Host and X-Forwarded-Proto headers.
"""

import re
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import SplitResult

Application = Callable[[Any, Any, Any], Awaitable[None]]
# How a proxy or a health check names us: by address, or by a container's name with no dots.
INTERNAL = re.compile(rb"([\d.]+|\[[\da-f:]+\]|[\w-]*)(:\d+)?")


def served_at(url: SplitResult, application: Application) -> Application:
    ours, name = url.netloc.encode(), url.netloc.encode().partition(b":")[0]

    async def addressed(scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] == "lifespan":
            return await application(scope, receive, send)
        host = dict(scope["headers"]).get(b"host", b"").lower()
        if host.partition(b":")[0] == name or INTERNAL.fullmatch(host):
            host = ours  # any other is left for ALLOWED_HOSTS to refuse
        headers = [(b"host", host), *(pair for pair in scope["headers"] if pair[0] != b"host")]
        scheme = url.scheme if scope["type"] == "http" else url.scheme.replace("http", "ws")
        return await application(scope | {"headers": headers, "scheme": scheme}, receive, send)

    return addressed
