"""The live socket: where the campaign is, who is here, and what `updates` has to say."""

import asyncio
import time
from contextlib import ExitStack, suppress
from io import BytesIO
from typing import Any
from urllib.parse import parse_qs, urlsplit

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from channels.routing import URLRouter
from django.conf import settings
from django.contrib.auth import get_user
from django.core.handlers.asgi import ASGIRequest
from django.db import Error
from django.http import HttpRequest
from django.urls import path, re_path
from django.utils import translation
from django.utils.translation import get_language_from_request
from msgspec import structs

from campaigns.accounts.devices import SessionStore, device_of
from campaigns.accounts.rates import Places, TooMany, scaled
from campaigns.common import outages
from campaigns.live import passing
from campaigns.live.hub import News, hub
from campaigns.live.passing import Passing, Said
from campaigns.live.relay import relay
from campaigns.live.updates import Wanted, shared
from campaigns.models import Member

NOT_A_MEMBER = 4404
TOO_TALKATIVE = 1008
SOCKETS = Places(30)
"""For each person, and each table screen's link. A page that is refused one polls instead."""
MOST_PINGS, PING_PERIOD = 30, 10
TRY_AGAIN_LATER = 1013


class TableSocket(AsyncJsonWebsocketConsumer):  # type: ignore[misc]
    campaign_pk: int
    member_pk: int | None
    speaker: asyncio.Task[None] | None = None
    passing: Passing | None = None
    last_shared: str | None = None
    """The key of what it last shared. A GM's answer may cross with the closing of the tray."""
    pings, pings_until = 0, 0.0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        with ExitStack() as self.held:
            await super().__call__(scope, receive, send)

    async def dispatch(self, message: Any) -> None:
        """Handle a message. Channels would visit a thread first, to tidy its connections."""
        await getattr(self, message["type"].replace(".", "_"))(message)

    async def connect(self) -> None:
        member = await self.find_member() if self.is_from_our_page() else None
        if member is None or not self.take_place(member):
            await self.close()
            return
        self.campaign_pk = member.campaign_id
        self.member_pk, self.is_gm, self.at = member.pk, member.is_gm, member.campaign.at
        self.told: int | None = None
        self.replies: dict[str, str] = {}
        self.language = get_language_from_request(self.request())
        self.news = asyncio.Event()
        # A move made since that query would wake nobody, so look once more after joining.
        self.in_doubt = True
        await self.accept()
        self.speaker = asyncio.create_task(self.speak())
        relay.start()
        hub.join(self)

    def take_place(self, member: Member) -> bool:
        try:
            self.held.enter_context(SOCKETS.taken(member.person_id or member.campaign.screen))
        except TooMany:
            return False
        return True

    async def disconnect(self, code: int) -> None:
        if self.speaker:
            self.speaker.cancel()
            hub.leave(self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """Any message is a ping: a page asks, to learn whether the line is still alive."""
        if (now := time.monotonic()) > self.pings_until:
            self.pings, self.pings_until = 0, now + PING_PERIOD
        self.pings += 1
        if not 0 < (most := scaled(MOST_PINGS)) < self.pings:
            self.news.set()
            if self.member_pk and (said := passing.read(text_data or "")):
                self.pass_on(self.member_pk, said)
        elif self.pings == most + 1:
            await self.close(TOO_TALKATIVE)

    def pass_on(self, member_pk: int, said: Said) -> None:
        if not said.tells:
            self.passing = passing.opened(member_pk, said)
            self.last_shared = self.passing["key"] if self.passing else self.last_shared
            hub.presence_changed(self.campaign_pk, for_gms=True)
        elif self.is_gm:
            relay.tell(self.campaign_pk, News(reply=structs.asdict(said.tells)))

    def hear(self, news: News) -> None:
        if news.reply:
            if self.last_shared == news.reply["key"]:
                self.replies[news.reply["name"]] = news.reply["value"]
                self.news.set()
        elif self.is_gm or not news.secret:
            self.at = max(self.at, news.at)
            self.in_doubt |= news.recheck
            self.news.set()

    async def speak(self) -> None:
        """Only the latest state is sent, so a slow phone builds no queue."""
        with suppress(OSError, RuntimeError):  # the page went away in mid-sentence
            while await self.news.wait():
                self.news.clear()
                if self.in_doubt and not await self.may_stay():
                    await self.close(NOT_A_MEMBER)
                    return
                if not self.in_doubt:
                    await self.send_json(await self.message())

    async def may_stay(self) -> bool:
        """Look at the member again. In an outage the doubt stays, and nothing is said."""
        self.in_doubt = False
        try:
            member = await self.find_member()
        except Error as error:
            if not outages.noticed(error):
                raise
            await asyncio.sleep(1)
            self.hear(News(recheck=True))
            return True
        if member:
            self.is_gm, self.at = member.is_gm, max(self.at, member.campaign.at)
        return member is not None

    async def message(self) -> dict[str, Any]:
        """One without "after" leaves the page to ask for itself."""
        after, self.told = self.told, self.at
        message: dict[str, Any] = {"at": self.at}
        if self.member_pk and after is not None and after < self.at:
            wanted = Wanted(self.campaign_pk, self.is_gm, self.language, after, self.at)
            try:
                message |= {"after": after, **(await shared(wanted)).for_member(self.member_pk)}
            except Error as error:
                if not outages.noticed(error):
                    raise
        if self.replies:
            message["told"], self.replies = self.replies, {}
        if self.is_gm and (all_passing := hub.everywhere(self.campaign_pk, "passing")):
            with translation.override(self.language):
                message["passing"] = passing.drawn(all_passing, self.member_pk)
        return message | {"here": hub.here(self.campaign_pk)}

    def is_from_our_page(self) -> bool:
        """Browsers send cookies with any site's socket, so the origin must be this host.

        A page that names another server was drawn by one that had this address before.
        """
        named = parse_qs(self.scope["query_string"].decode("latin-1")).get("server")
        if named and named != [settings.SERVER_MARK]:
            return False
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        with suppress(ValueError):
            return bool(urlsplit(headers.get(b"origin", "")).netloc == headers.get(b"host"))
        return False

    def request(self) -> HttpRequest:
        return ASGIRequest(self.scope | {"method": "GET"}, BytesIO())

    async def find_member(self) -> Member | None:
        # In a task of its own, or each socket would keep a copy of the thread's context variables.
        member: Member | None = await asyncio.create_task(database_sync_to_async(self.seat_now)())
        return member

    def seat_now(self) -> Member | None:
        """Read the device afresh, since it may have been signed out after it connected."""
        request = self.request()
        request.session = SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
        request.user = get_user(request)
        device = device_of(request)
        campaign_pk = self.scope["url_route"]["kwargs"].get("campaign", 0)
        return Member.seat_of(device, campaign_pk) if device.is_known else None


class ScreenSocket(TableSocket):
    def seat_now(self) -> Member | None:
        return Member.onlooker(self.scope["url_route"]["kwargs"]["token"])


routes: Any = URLRouter(
    [
        path("c/<int:campaign>/live/", TableSocket.as_asgi()),
        path("screen/<slug:token>/live/", ScreenSocket.as_asgi()),
        re_path("", TableSocket.as_asgi()),  # has no campaign, so it refuses
    ]
)


async def sockets(scope: Any, receive: Any, send: Any) -> None:
    """With no database nobody can be let in. The page tries again by itself."""
    try:
        await routes(scope, receive, send)
    except Error as error:
        if not outages.noticed(error):
            raise
        await send({"type": "websocket.close", "code": TRY_AGAIN_LATER})
