"""A file is sent from the disk at its reader's pace, so that it holds no thread and no memory."""

import asyncio
from collections.abc import Iterable
from typing import IO, Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

from scarbook.serving.proxy import Application

BLOCK = 256 * 1024
PACKED = ("application/zip", "image/webp")


def handing_over_files(pages: WSGIApplication) -> WSGIApplication:
    """Offer WSGI's `file_wrapper`, through which Django hands over a `FileResponse`'s file."""

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def hand_over(file: IO[bytes], block_size: int) -> list[bytes]:
            environ["asgi.scope"]["file"] = file
            return []

        return pages(environ | {"wsgi.file_wrapper": hand_over}, start_response)

    return application


def sending_files(pages: Application) -> Application:
    """Send the file that was handed over as the answer's body, then close it."""

    async def application(scope: Any, receive: Any, send: Any) -> None:
        async def send_with_file(message: Any) -> None:
            if message["type"] == "http.response.body" and "file" in scope:
                while block := await asyncio.to_thread(scope["file"].read, BLOCK):
                    await send({"type": "http.response.body", "body": block, "more_body": True})
            await send(message)

        try:
            await pages(scope, receive, send_with_file)
        finally:
            if "file" in scope:
                await asyncio.to_thread(scope["file"].close)

    return application


class GZipUnlessPacked(GZipMiddleware):
    """Packing those again gains nothing, and would pull a file through the thread and memory."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.get("Content-Type") in PACKED:
            return response
        return super().process_response(request, response)
