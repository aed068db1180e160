"""Pages run in a small thread pool, which is twice as fast as Django's ASGI handler and
keeps its database connections. Only the live socket is asynchronous."""

from typing import Any, cast

from a2wsgi import WSGIMiddleware
from channels.routing import ProtocolTypeRouter
from django.conf import settings

from scarbook import wsgi

# isort: split
from journal.socket import sockets

THREADS = 4
TOO_LARGE = b'{"message": "A request may hold 1 MB at most.", "field": "text"}'

pages = WSGIMiddleware(cast(Any, wsgi.application), workers=THREADS)


async def pages_after_body(scope: Any, receive: Any, send: Any) -> None:
    """Read the whole request before taking a thread, so that a slow phone holds none."""
    body = bytearray()
    while True:
        message = await receive()
        if message["type"] == "http.disconnect":
            return
        body += message.get("body", b"")
        if len(body) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            headers = [(b"content-type", b"application/json"), (b"connection", b"close")]
            await send({"type": "http.response.start", "status": 413, "headers": headers})
            await send({"type": "http.response.body", "body": TOO_LARGE})
            return
        if not message.get("more_body"):
            break

    async def replay() -> Any:
        return {"type": "http.request", "body": bytes(body), "more_body": False}

    await pages(scope, replay, send)


application = ProtocolTypeRouter({"http": pages_after_body, "websocket": sockets})
