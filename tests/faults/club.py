"""The demo's table on real servers, with clients that behave as pages do."""

import json
import os
import re
import secrets
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPException

from django.urls import reverse
from websockets.exceptions import WebSocketException

from tests import databases
from tests.devices import PATIENCE, Device
from tests.server import Server

LONG = bool(os.environ.get("LONG_FAULTS"))


def hear(socket, wanted):
    """The first message that is as wanted."""
    while not wanted(message := json.loads(socket.recv(PATIENCE))):
        pass
    return message


class Page(threading.Thread):
    """Follows the table as a page does, but asks only when its socket says so."""

    def __init__(self, device, path):
        super().__init__(daemon=True)
        self.device, self.path, self.open = device, path, True
        self.held = int(device.get(path).headers["Scarbook-At"])
        self.missed = set()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.open = False
        self.join()

    def run(self):
        while self.open:
            with (
                suppress(OSError, HTTPException, WebSocketException),
                self.device.socket(self.path) as socket,
            ):
                while self.open:
                    with suppress(TimeoutError):
                        if json.loads(socket.recv(0.1))["at"] > self.held:
                            self.refresh()
            time.sleep(0.1)

    def refresh(self):
        answer = self.device.get(f"{self.path}?since={self.held}")
        if answer.status != 200:
            raise HTTPException(answer.status)
        at = int(answer.headers["Scarbook-At"])
        shown = {int(number) for number in re.findall(r'id="entry-(\d+)"', answer.text)}
        # After a long absence a page gets the latest entries, and a link to the rest.
        first = min(shown) if len(shown) >= 40 else 0
        self.missed |= set(range(max(self.held + 1, first), at + 1)) - shown
        self.held = at


class Club:
    """The first server makes the demo. Any others share its database."""

    def __init__(self, folder, url="", servers=1):
        self.url, self.servers, self.stack = url, [], ExitStack()
        env = {"DATABASE_URL": url, "SCARBOOK_SECRET_KEY": secrets.token_hex(32)}
        for number in range(servers):
            (folder / str(number)).mkdir()
            options = ["--workers", "2" if LONG else "1"] if number else ["--demo"]
            self.servers.append(Server(folder / str(number), *options, env=env))
        self.server = self.servers[0]

    def __enter__(self):
        with ExitStack() as stack:
            for server in self.servers:
                stack.enter_context(server)
            self.gm, self.player = self.sign_in("GM"), self.sign_in("Player")
            self.server.options = ()
            [(self.campaign,)] = self.query("SELECT id FROM campaigns_campaign")
            self.path = f"/c/{self.campaign}/"
            self.sheet = self.player.get(f"{self.path}sheet/").headers["Location"]
            self.character = int(self.sheet.split("/")[-2])
            self.player_pk = self.value("owner_id")
            self.gm.get(self.path)
            self.stack = stack.pop_all()
        return self

    def __exit__(self, *error):
        self.stack.close()

    def sign_in(self, role):
        return Device(self.server).sign_in(self.server.link(role))

    def another_device(self):
        page = self.player.post(reverse("another-device")).text
        return Device(self.server).sign_in(re.search(r'value="(http[^"]+)"', page)[1])

    def query(self, sql):
        return databases.query(self.server.data, sql, self.url)

    def value(self, field):
        return self.query(f"SELECT {field} FROM sheets_character WHERE id = {self.character}")[0][0]

    @property
    def at(self):
        return self.query(f"SELECT at FROM campaigns_campaign WHERE id = {self.campaign}")[0][0]

    def keys_after(self, number):
        """The Idempotency-Key of each later entry."""
        rows = self.query(f"SELECT request_key FROM journal_entry WHERE number > {number}")
        return sorted(key.partition(":")[2] for (key,) in rows)

    @contextmanager
    def locked(self):
        row = f"SELECT 1 FROM campaigns_campaign WHERE id = {self.campaign} FOR UPDATE"
        with databases.connect(self.server.data, self.url) as database:
            if self.url:
                database.execute("BEGIN")
            database.execute(row if self.url else "BEGIN IMMEDIATE")
            yield

    @contextmanager
    def logging_once(self, line):
        """An earlier test may have had this minute's line already."""
        before = self.server.output.count(line)
        yield
        assert max(before, 1) <= self.server.output.count(line) <= before + 1

    def check(self):
        """The sheets equal the log: each entry starts from what the one before it left, and the
        last leaves what is stored. And no server has written a traceback."""
        entries = self.query(
            "SELECT number, CAST(trail AS text) FROM journal_entry"
            f" WHERE campaign_id = {self.campaign} ORDER BY number"
        )
        assert [number for number, _ in entries] == list(range(1, self.at + 1))
        replayed = {}
        for _, trail in entries:
            for key, before, after in json.loads(trail)["steps"]:
                row = replayed.setdefault(key, {})
                assert all(row.get(name, old) == old for name, old in (before or {}).items())
                row.update(after) if after else replayed.pop(key)
        for model, fields in {
            "sheets.character": ["stress", "gp"],
            "sheets.wound": ["character_id", "severity"],
            "sheets.trauma": ["character_id"],
            "play.consequence": ["character_id", "origin", "ending"],
        }.items():
            rows = self.query(f"SELECT id, {', '.join(fields)} FROM {model.replace('.', '_')}")
            assert {f"{model}:{pk}": values for pk, *values in rows} == {
                key: [row[name] for name in fields]
                for key, row in replayed.items()
                if key.startswith(f"{model}:")
            }
        for server in self.servers:
            assert "Traceback" not in server.output, server.output
