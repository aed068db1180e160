"""The forecast's page, and rolls while forecasts run, against the real server over loopback.

Run with `.venv/bin/python -m benchmarks.forecast`. It exits 1 if a target is missed.
"""

import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from statistics import median, quantiles

from scarbook.commands.opening import open_data

CSRF = "a" * 32
PARTY = [
    ("fighter", "heavy"),
    ("dwarf", "heavy"),
    ("cleric", "medium"),
    ("elf", "medium"),
    ("thief", "light"),
    ("magic-user", None),
]
ENCOUNTERS = {"12 goblins": (12, 1, 1), "12 trolls": (12, 6, 3), "100 hydras": (100, 10, 10)}
"""How many, their hit dice and their attacks. The last is the largest that is accepted."""


def furnish():
    """Returns the GM's cookies, each forecast's address, and an address that rolls."""
    from django.test import Client
    from django.urls import reverse

    from foes.models import Encounter, Foe, Place
    from rules import foes
    from rules.armour import USES
    from rules.stress import boxes_at
    from tests.factories import CharacterFactory, MemberFactory

    gm = MemberFactory(is_gm=True)
    campaign = gm.campaign
    for calling, weight in PARTY:
        character = CharacterFactory(
            owner=gm,
            name=calling.title(),
            classes=[{"class": calling, "level": 3}],
            martial=weight == "heavy",
            stress_boxes=boxes_at(3),
        )
        if weight:
            character.protections.create(campaign=campaign, weight=weight, uses=USES[weight])
    pages = {}
    for name, (count, hit_dice, attacks) in ENCOUNTERS.items():
        encounter = Encounter.objects.create(campaign=campaign, name=name)
        Foe.objects.create(
            campaign=campaign,
            place=Place.ENCOUNTER,
            encounter=encounter,
            name=name.split()[1],
            count=count,
            hit_dice=hit_dice,
            score=foes.score(hit_dice),
            hits=foes.hits(hit_dice),
            attacks=attacks,
            morale=foes.NEVER_BREAKS,
            **{f"{save}_save": number for save, number in foes.saves(hit_dice).items()},
        )
        pages[name] = reverse("forecast", args=[campaign.pk, encounter.pk])
    client = Client()
    client.force_login(gm.person)
    cookies = {name: cookie.value for name, cookie in client.cookies.items()}
    return cookies, pages, reverse("roll", args=[campaign.pk, character.pk])


class Server:
    def __init__(self, folder, cookies):
        from django.conf import settings

        command = [sys.executable, "-um", "scarbook", "serve", "--port", "0", "--data", folder]
        env = os.environ | {"SCARBOOK_RATE_LIMITS": "0"}
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env)
        self.port = int(re.search(r":(\d+)/", self.process.stdout.readline())[1])
        cookies = {**cookies, settings.CSRF_COOKIE_NAME: CSRF}
        self.headers = {
            "Cookie": "; ".join(map("=".join, cookies.items())),
            "X-CSRFToken": CSRF,
            "Content-Type": "application/x-www-form-urlencoded",
        }

    def ask(self, path, form=None):
        """Returns the status, and the milliseconds until the last byte."""
        start = time.perf_counter()
        with closing(HTTPConnection("127.0.0.1", self.port)) as connection:
            headers = self.headers | ({"HX-Request": "true"} if form else {})
            connection.request("POST" if form else "GET", path, form, headers)
            response = connection.getresponse()
            response.read()
        return response.status, (time.perf_counter() - start) * 1000

    def time(self, times, path, form=None):
        statuses, taken = zip(*(self.ask(path, form) for _ in range(times)), strict=True)
        assert set(statuses) <= {200, 204}, statuses
        return taken


@contextmanager
def forecasts_running(server, page, readers=4):
    done, statuses = threading.Event(), Counter()

    def read():
        with suppress(OSError, HTTPException):  # the server is stopped under them
            while not done.is_set():
                statuses[server.ask(page)[0]] += 1
                done.wait(0.25)

    threads = [threading.Thread(target=read) for _ in range(readers)]
    for thread in threads:
        thread.start()
    try:
        yield statuses
    finally:
        done.set()
        for thread in threads:
            thread.join()


def measure(server, pages, roll):
    def rolls(label):
        taken = server.time(300, roll, "action=climb")
        print(f"roll, {label}: median {median(taken):.0f} ms, p95 {quantiles(taken, n=20)[-1]:.0f}")

    server.time(1, "/healthz")
    slowest = server.time(1, pages["12 goblins"])[0]
    print(f"first forecast, which starts the process: {slowest:.0f} ms")
    for name, page in pages.items():
        taken = server.time(10, page)
        print(f"six against {name}: median {median(taken):.0f} ms, slowest {max(taken):.0f}")
        slowest = max(slowest, *taken)
    rolls("alone")
    with forecasts_running(server, pages["12 goblins"]) as statuses:
        rolls("while four people ask for forecasts")
        print(f"meanwhile: {statuses[200]} forecasts served, {statuses[429]} refused")
        start = time.perf_counter()
        server.process.send_signal(signal.SIGINT)
        server.process.wait()
        stopping = (time.perf_counter() - start) * 1000
    print(f"Ctrl-C in mid-forecast: {stopping:.0f} ms")
    return slowest < 1000 and stopping < 2000


def main():
    print(f"{os.cpu_count()} cores, Python {sys.version.split()[0]}")
    with tempfile.TemporaryDirectory() as folder:
        open_data(Path(folder))
        cookies, pages, roll = furnish()
        server = Server(folder, cookies)
        try:
            return 0 if measure(server, pages, roll) else 1
        finally:
            server.process.kill()


if __name__ == "__main__":
    sys.exit(main())
