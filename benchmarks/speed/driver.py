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
        self.line, self.used, self.turn = None, 0, asyncio.Lock()

    async def ask(self, path, data=None):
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
                f"Cookie: {self.seat.cookie}",
                "Accept-Encoding: gzip",
                f"Content-Length: {len(body)}",
                "Content-Type: application/x-www-form-urlencoded",
                f"X-CSRFToken: {CSRF}",
                f"Idempotency-Key: {secrets.token_hex(12)}",
                *(["HX-Request: true"] if data is not None or "since=" in path else []),
            ]
            writer.write("\r\n".join([*head, "", body]).encode())
            status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            headers = {
                name.lower(): value for name, value in (line.split(": ", 1) for line in lines)
            }
            content = await reader.readexactly(int(headers.get("content-length", 0)))
            self.used = time.perf_counter()
            assert status.split()[1] in ("200", "204"), f"{path}: {status}"
            return Answer(headers, content, self.used - started)

    def close(self):
        if self.line:
            self.line[1].close()

    async def catch_up(self):
        answer = await self.ask(f"{self.seat.page}?since={self.held}")
        self.held = int(answer.headers["scarbook-at"])
        return answer

    async def roll(self, foe):
        """Returns the answer, and the address that takes its consequence if it has one."""
        answer = await self.ask(f"{self.seat.page}roll/", {"action": "smash", "against": foe})
        take = re.search(r'hx-post="([^"]+/take/)"', answer.text)
        return answer, take and take[1]

    async def watch(self, url, redrawn, ready):
        origin = f"http://127.0.0.1:{self.port}"
        options = {"origin": origin, "proxy": None, "ping_interval": None, "open_timeout": 120}
        address = f"ws://127.0.0.1:{self.port}{url}live/"
        async with connect(
            address, additional_headers={"Cookie": self.seat.cookie}, **options
        ) as socket:
            ready.set_result(socket)
            async for message in socket:
                if json.loads(message)["at"] > self.held:
                    await self.catch_up()
                    redrawn.set()
