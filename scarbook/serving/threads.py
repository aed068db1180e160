"""Runs Django's WSGI application in a small pool of threads, under an ASGI server.

That is twice as fast as Django's ASGI handler, and keeps the database connections. A thread never
waits for a client: the request has arrived whole, and the answer is queued or left on the disk.
"""

import asyncio
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import IO, Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

from scarbook.serving.proxy import Application

BLOCK = 256 * 1024


def environ_of(scope: Any) -> WSGIEnvironment:
    """Describe a request for WSGI. `bodies.after_body` has put its body in the scope."""
    host, port = scope.get("server") or ("localhost", 80)
    environ = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "REMOTE_ADDR": (scope.get("client") or [""])[0],
        "wsgi.url_scheme": scope.get("scheme", "http"),
        "wsgi.input": scope.get("body") or BytesIO(),
        "wsgi.errors": sys.stderr,
        "asgi.scope": scope,
    }
    for name, value in scope["headers"]:
        if b"_" not in name:  # it could pass for a header with a dash
            key = name.decode("latin-1").upper().replace("-", "_")
            key = key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"
            joint = "; " if key == "HTTP_COOKIE" else ","
            environ[key] = joint.join(filter(None, [environ.get(key), value.decode("latin-1")]))
    return environ | {"CONTENT_LENGTH": str(scope.get("body_size", 0))}


def answer(pages: WSGIApplication, scope: Any, queue: Callable[[Any], object]) -> IO[bytes] | None:
    """Queue the answer's messages but the last. Return the file that is its body, if any."""
    files: list[IO[bytes]] = []

    def start_response(status: str, headers: list[tuple[str, str]], *_error: Any) -> Any:
        pairs = [(k.lower().encode("latin-1"), v.strip().encode("latin-1")) for k, v in headers]
        queue({"type": "http.response.start", "status": int(status[:3]), "headers": pairs})

    def keep_file(file: IO[bytes], _block_size: int) -> list[bytes]:
        files.append(file)
        return []

    parts = pages(environ_of(scope) | {"wsgi.file_wrapper": keep_file}, start_response)
    try:
        for part in parts:
            queue({"type": "http.response.body", "body": part, "more_body": True})
    finally:
        getattr(parts, "close", lambda: None)()
    return next(iter(files), None)


def in_threads(pages: WSGIApplication, threads: int) -> Application:
    pool = ThreadPoolExecutor(threads)

    async def application(scope: Any, receive: Any, send: Any) -> None:
        loop, messages = asyncio.get_running_loop(), asyncio.Queue[Any]()

        def queue(message: Any) -> None:
            loop.call_soon_threadsafe(messages.put_nowait, message)

        working = loop.run_in_executor(pool, answer, pages, scope, queue)
        working.add_done_callback(lambda _: messages.put_nowait(None))
        while message := await messages.get():
            await send(message)
        if file := working.result():
            try:
                while block := await asyncio.to_thread(file.read, BLOCK):
                    await send({"type": "http.response.body", "body": block, "more_body": True})
            finally:
                await asyncio.to_thread(file.close)
        await send({"type": "http.response.body"})

    return application
