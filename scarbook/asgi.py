"""Pages run in a small thread pool, which is twice as fast as Django's ASGI handler and
keeps its database connections. Only the live socket is asynchronous."""

import json
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from scarbook import wsgi

# isort: split
from archive.parsing import LARGEST_CAMPAIGN, MB
from journal.socket import sockets
from scarbook.proxy import served_at
from scarbook.writers import in_turn

THREADS = 4
IMPORT_PATH = reverse("import-campaign")

pages = in_turn(WSGIMiddleware(cast(Any, wsgi.application), workers=THREADS), THREADS - 1)


def largest_body(path: str) -> int:
    """A campaign's file gets its own limit, on top of the usual room for the form around it."""
    usual: int = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    return usual + LARGEST_CAMPAIGN if path == IMPORT_PATH else usual


async def pages_after_body(scope: Any, receive: Any, send: Any) -> None:
    """Read the whole request before taking a thread, so that a slow phone holds none."""
    limit = largest_body(scope["path"])
    with SpooledTemporaryFile(settings.DATA_UPLOAD_MAX_MEMORY_SIZE) as body:
        while True:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body.write(message.get("body", b""))
            if body.tell() > limit:
                await refuse(scope, send, min(limit, LARGEST_CAMPAIGN))
                return
            if not message.get("more_body"):
                break
        size = body.tell()
        body.seek(0)

        async def replay() -> Any:
            return {"type": "http.request", "body": body.read(MB), "more_body": body.tell() < size}

        await pages(scope, replay, send)


async def refuse(scope: Any, send: Any, limit: int) -> None:
    with translation.override(translation.get_language_from_request(ASGIRequest(scope, BytesIO()))):
        message = _("That is too large. A request may hold %(limit)d MB at most.")
    answer = {"message": message % {"limit": limit // MB}, "field": "text"}
    headers = [(b"content-type", b"application/json"), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": json.dumps(answer).encode()})


application = ProtocolTypeRouter({"http": pages_after_body, "websocket": sockets})
if settings.URL:
    application = served_at(settings.URL, application)
