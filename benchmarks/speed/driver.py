"""A small HTTP client that does what the pages' scripts do, and costs little itself."""

import asyncio
import gzip
import json
import re
import secrets
import time
from dataclasses import dataclass
from urllib.parse import urlencode

from websockets.asyncio.client import connect

from benchmarks.speed.tables import CSRF

IDLE = 18
"""Seconds. The server closes a connection after twenty."""


@dataclass
class Answer:
    headers: dict[str, str]
    body: bytes
    seconds: float

    @property
    def text(self):
        zipped = self.headers.get("content-encoding") == "gzip"
        return (gzip.decompress(self.body) if zipped else self.body).decode()


class Screen:
    def __init__(self, port, seat, at):
        self.port, self.seat, self.held = port, seat, at
        self.follows, self.requests, self.answered = {"*"}, 0, asyncio.Event()
        self.answered.set()
        self.line, self.used, self.turn = None, 0, asyncio.Lock()
        self.socket, self.tray, self.passing, self.told = None, None, {}, ""

    async def ask(self, path, data=None, *, with_changes=False):
        async with self.turn:
            started = time.perf_counter()
            if self.line is None or started - self.used > IDLE:
                self.close()
                self.line = await asyncio.open_connection("127.0.0.1", self.port)
            reader, writer = self.line
            body = urlencode(data or {})
            head = [
                f"{'GET' if data is None else 'POST'} {path} HTTP/1.1",
                f"Host: 127.0.0.1:{self.port}",
                f"Cookie: {self.seat.cookie}; told={self.told}",
                "Accept-Encoding: gzip",
                f"Content-Length: {len(body)}",
                "Content-Type: application/x-www-form-urlencoded",
                f"X-CSRFToken: {CSRF}",
                f"Idempotency-Key: {secrets.token_hex(12)}",
                *(["HX-Request: true"] if data is not None or "?" in path else []),
                *([f"Scarbook-Page: {self.seat.page}?since={self.held}"] if with_changes else []),
            ]
            writer.write("\r\n".join([*head, "", body]).encode())
            status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            headers = {
                name.lower(): value for name, value in (line.split(": ", 1) for line in lines)
            }
            content = await reader.readexactly(int(headers.get("content-length", 0)))
            self.used, self.requests = time.perf_counter(), self.requests + 1
            assert status.split()[1] in ("200", "204"), f"{path}: {status}"
            return Answer(headers, content, self.used - started)

    def close(self):
        if self.line:
            self.line[1].close()

    def take_in(self, answer):
        self.held = max(self.held, int(answer.headers["scarbook-at"]))
        self.follows = set(answer.headers["scarbook-follows"].split())
        return answer

    async def catch_up(self):
        return self.take_in(await self.ask(f"{self.seat.page}?since={self.held}"))

    async def move(self, path, data):
        """As the outbox does it: the answer brings this screen's own changes."""
        self.answered.clear()
        try:
            return self.take_in(await self.ask(path, data, with_changes=True))
        finally:
            self.answered.set()

    async def roll(self, foe, send=None):
        """Returns the answer, and the address that takes its consequence if it has one."""
        send = send or self.ask
        answer = await send(f"{self.seat.page}roll/", {"action": "smash", "against": foe})
        take = re.search(r'hx-post="([^"]+/take/)"', answer.text)
        return answer, take and take[1]

    async def open_tray(self, address):
        """Ask for a roll's tray, and show it to the GM."""
        self.tray = address
        shares = re.search(r'data-shares="([^"]+)"', (await self.ask(address)).text)[1]
        await self.socket.send(json.dumps({"shares": shares, "words": ""}))

    async def close_tray(self):
        self.tray = None
        await self.socket.send("{}")

    async def set_stakes(self):
        """As the GM, raise the stakes of each open tray."""
        for key, html in self.passing.items():
            tells = {"key": key, "name": re.search(r'name="([^"]+)"', html)[1], "value": "extra"}
            await self.socket.send(json.dumps({"tells": tells}))

    async def hear(self, message):
        self.passing = message.get("passing", {})
        if self.tray and "told" in message:
            self.told = "|".join(map(":".join, message["told"].items()))
            await self.open_tray(self.tray)
        await self.answered.wait()
        if message["at"] <= self.held:
            return
        has_gap = message.get("after", message["at"]) > self.held
        if has_gap or self.follows & {"*", *message["changed"]}:
            await self.catch_up()
        else:
            self.held = message["at"]

    async def watch(self, url, redrawn, ready):
        origin = f"http://127.0.0.1:{self.port}"
        options = {"origin": origin, "proxy": None, "ping_interval": None, "open_timeout": 120}
        address = f"ws://127.0.0.1:{self.port}{url}live/"
        async with connect(
            address, additional_headers={"Cookie": self.seat.cookie}, **options
        ) as socket:
            self.socket = socket
            ready.set_result(socket)
            async for message in socket:
                await self.hear(json.loads(message))
                redrawn.set()
