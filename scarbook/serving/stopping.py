"""A server that is told to stop gives its requests a second, and then cancels them."""

import asyncio
import json
from io import BytesIO
from typing import Any

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.utils import translation
from django.utils.translation import gettext as _

from scarbook.errors import RETRY_AFTER
from scarbook.serving import marks
from scarbook.serving.proxy import Application


def with_notice(pages: Application) -> Application:
    """Tell those that were cancelled to try again, where uvicorn would answer 500."""

    async def application(scope: Any, receive: Any, send: Any) -> None:
        answered = False

        async def answer(message: Any) -> None:
            nonlocal answered
            answered = True
            await send(message)

        try:
            await pages(scope, receive, answer)
        except asyncio.CancelledError:
            if not answered:
                await ask_to_retry(ASGIRequest(scope, BytesIO()), send)

    return application


async def ask_to_retry(request: ASGIRequest, send: Any) -> None:
    """Without Django's handler, whose threads may all be busy."""
    with translation.override(translation.get_language_from_request(request)):
        body, kind = _("The server is stopping. Try again once it is back."), b"text/plain"
    if "HX-Request" in request.headers:
        body, kind = json.dumps({"message": body}), b"application/json"
    headers = [(b"content-type", kind + b"; charset=utf-8"), (b"retry-after", b"%d" % RETRY_AFTER)]
    headers.append((marks.HEADER.lower().encode(), settings.SERVER_MARK.encode()))
    await send({"type": "http.response.start", "status": 503, "headers": headers})
    await send({"type": "http.response.body", "body": body.encode()})
