"""Pages run in a small thread pool, which is twice as fast as Django's ASGI handler and
keeps its database connections. Only the live socket is asynchronous."""

import gc
from tempfile import SpooledTemporaryFile
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from channels.routing import ProtocolTypeRouter
from django.conf import settings

from scarbook import wsgi

# isort: split
from archive.parsing import MB
from journal.socket import sockets
from scarbook.errors import largest_body
from scarbook.proxy import served_at
from scarbook.writers import explaining, in_turn

THREADS = 4

pages = in_turn(WSGIMiddleware(cast(Any, wsgi.application), workers=THREADS), THREADS - 1)


async def pages_after_body(scope: Any, receive: Any, send: Any) -> None:
    """Read the whole request before taking a thread, so that a slow phone holds none."""
    limit = largest_body(scope["path"])
    with SpooledTemporaryFile(settings.DATA_UPLOAD_MAX_MEMORY_SIZE) as body:
        while True:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body.write(message.get("body", b""))
            # Past the limit the rest stays unread, and `refuse_large_bodies` says why.
            if body.tell() > limit or not message.get("more_body"):
                break
        size = body.tell()
        body.seek(0)

        async def replay() -> Any:
            return {"type": "http.request", "body": body.read(MB), "more_body": body.tell() < size}

        await pages(declaring(size, scope), replay, send)


def declaring(length: int, scope: Any) -> Any:
    """The request with its measured length, which one sent in chunks does not state."""
    headers = [header for header in scope["headers"] if header[0] != b"content-length"]
    return scope | {"headers": [*headers, (b"content-length", b"%d" % length)]}


application = ProtocolTypeRouter(
    {"http": explaining(pages_after_body, pages), "websocket": sockets}
)
if settings.URL:
    application = served_at(settings.URL, application)

# All that is loaded by now stays, so the collector need not walk it again at each full pass.
gc.freeze()
