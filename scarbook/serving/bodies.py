"""A request is read whole before it takes a thread, so that a slow phone holds none.

Until then it costs memory or disk, so there are limits on its size, its pace and its company.
"""

import asyncio
from contextlib import ExitStack
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from channels.db import database_sync_to_async
from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, ResolverMatch, resolve
from django.utils.translation import gettext as _

from campaigns.accounts.access import Upload
from campaigns.accounts.middleware import Handler
from campaigns.accounts.models import Device
from campaigns.accounts.rates import Places, TooMany, network
from campaigns.common.files import MB
from campaigns.models import Member
from campaigns.refusals import Refusal
from scarbook.serving.proxy import Application

SMALL = 64 * 1024
GRACE = 20.0
SLOWEST = 20_000
"""Bytes a second, on average, after the seconds of grace."""

UPLOADS_FROM_AN_ADDRESS = Places(20)
CAMPAIGN_FILES = Places(4)
CAMPAIGN_FILES_FROM_A_PERSON = Places(1)


class BodyRefused(Exception):
    """Stops the reading of a body. `explain_refused_body` then words the answer."""

    def __init__(self, status: int) -> None:
        self.status = status


def route_of(path: str) -> ResolverMatch | None:
    try:
        return resolve(path)
    except Resolver404:
        return None


def upload_to(path: str) -> Upload | None:
    """Find what the view at this path has declared with `takes_file`."""
    route = route_of(path)
    return getattr(route and route.func, "upload", None)


def largest(path: str) -> int:
    """Give a large file its own limit, on top of the usual room for the form around it."""
    usual: int = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    return usual + (upload.largest() if (upload := upload_to(path)) else 0)


def after_body(pages: Application, grace: float = GRACE) -> Application:
    async def application(scope: Any, receive: Any, send: Any) -> None:
        with ExitStack() as held:
            body = held.enter_context(SpooledTemporaryFile(settings.DATA_UPLOAD_MAX_MEMORY_SIZE))
            try:
                if not await read(scope, receive, body, held, grace):
                    return
                size = body.tell()
            except (BodyRefused, TooMany) as reason:
                scope, size = scope | {"body_refused": reason}, 0
            body.seek(0)
            await pages(scope | {"body": body, "body_size": size}, receive, send)

    return application


async def read(scope: Any, receive: Any, body: IO[bytes], held: ExitStack, grace: float) -> bool:
    """Read the request's body into a file, and return False if the sender went away."""
    usual: int = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    started = asyncio.get_running_loop().time()
    while True:
        before = body.tell()
        try:
            async with asyncio.timeout_at(started + grace + before / SLOWEST):
                message = await receive()
        except TimeoutError:
            raise BodyRefused(408) from None
        if message["type"] == "http.disconnect":
            return False
        chunk = message.get("body", b"")
        size = before + len(chunk)
        if before <= SMALL < size:
            address, _port = scope.get("client") or ("", 0)
            held.enter_context(UPLOADS_FROM_AN_ADDRESS.taken(network(address)))
        if size > usual and size > largest(scope["path"]):
            raise BodyRefused(413)
        if before <= usual < size:
            await admit_large_file(scope, held)
        body.write(chunk)
        if not message.get("more_body"):
            return True


async def admit_large_file(scope: Any, held: ExitStack) -> None:
    """Nothing else is large enough to reach the disk."""
    key = ASGIRequest(scope, BytesIO()).COOKIES.get(settings.SESSION_COOKIE_NAME)
    uploader = await database_sync_to_async(uploader_of)(key or "", scope["path"])
    if uploader is None:
        raise BodyRefused(403)
    held.enter_context(CAMPAIGN_FILES_FROM_A_PERSON.taken(uploader))
    held.enter_context(CAMPAIGN_FILES.taken())


def uploader_of(session_key: str, path: str) -> int | None:
    """Find the id of the person whose large file this is, if their device may send one here."""
    device = Device.objects.filter(pk=session_key).first()
    if device is None:
        return None
    if (upload := upload_to(path)) and upload.creates_campaign:
        return device.person_id if device.person and device.person.may_create_campaigns else None
    return device.person_id or Member.open_to(device).values_list("person", flat=True).first()


def explain_refused_body(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        reason = request.META.get("asgi.scope", {}).get("body_refused")
        size = int(request.META.get("CONTENT_LENGTH") or 0)
        if size > SMALL and size > largest(request.path):  # under `runserver`
            reason = BodyRefused(413)
        if reason is None:
            return get_response(request)
        if isinstance(reason, TooMany):
            response = reason.mark(Refusal(reason.message, "text", 429).answer(request))
        else:
            upload = upload_to(request.path)
            limit = upload.largest() if upload else largest(request.path)
            message = {
                403: _("You are signed out, or may not import campaigns here. Reload the page."),
                408: _("That took too long to arrive. Try again on a better connection."),
                413: _("That is too large. A request may hold %(limit)d MB at most."),
            }[reason.status] % {"limit": limit // MB}
            response = Refusal(message, "text", reason.status).answer(request)
        response["Connection"] = "close"  # or the server would read the rest
        return response

    return middleware
