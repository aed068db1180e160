"""Sends each case to the server from the same starting state, and prints the slowest routes."""

import ctypes
import sqlite3
import time
from contextlib import closing
from http.client import HTTPConnection
from operator import itemgetter
from statistics import median

from django.conf import settings
from django.test import override_settings

from benchmarks.routes.cases import NOT_IN_PLAY, cases, is_move
from benchmarks.speed.driver import IDLE
from benchmarks.speed.running import report, serving
from campaigns.journal import index
from campaigns.journal.models import Entry
from scarbook import housekeeping
from scarbook.adventures.reading import process
from scarbook.demo import play_demo
from scarbook.serving import server
from tests import dice
from tests.devices import eventually
from tests.grown import VIEWS, GrownStage
from tests.seats import fresh

SIZES = {1: "The demo", 10: "Ten times the demo"}
TARGET = 15
MOVES_BEFORE_A_PAGE = {"roll": "roll", "note": "make-note"}


class Snapshot:
    """The database as it was, which can be put back while the server runs."""

    def __init__(self, folder):
        self.database = sqlite3.connect(settings.DATABASES["default"]["NAME"], timeout=60)
        self.database.execute("PRAGMA synchronous=OFF")
        self.database.execute("VACUUM INTO ?", [f"{folder}/snapshot"])
        self.database.execute("ATTACH ? AS snapshot", [f"{folder}/snapshot"])
        listed = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        self.tables = [name for (name,) in self.database.execute(listed)]

    def restore(self):
        """Keep the logs' numbers moving on, or the server's cache would answer for a later move."""
        with self.database as database:
            numbers = database.execute("SELECT at, id FROM campaigns_campaign").fetchall()
            for table in self.tables:
                database.execute(f"DELETE FROM main.{table}")
                database.execute(f"INSERT INTO main.{table} SELECT * FROM snapshot.{table}")
            database.executemany("UPDATE campaigns_campaign SET at = ? WHERE id = ?", numbers)


class Stopwatch:
    """Times requests by the server's processor time, which other programs hardly disturb."""

    def __init__(self, port, pid):
        self.line, self.used = HTTPConnection("127.0.0.1", port), 0
        self.clock = ctypes.c_int()
        assert ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(self.clock)) == 0

    def send(self, method, url, body, headers):
        """Returns the answer and its seconds."""
        if time.monotonic() - self.used > IDLE:
            self.line.close()
        began = time.clock_gettime(self.clock.value)
        self.line.request(method, url, body, headers)
        answer = self.line.getresponse()
        answer.read()
        self.used = time.monotonic()
        return answer, time.clock_gettime(self.clock.value) - began


class Table:
    """One campaign, its cases, and their times."""

    def __init__(self, demo, size, options):
        self.stage = GrownStage("Rope", room=size * demo.at)
        for _ in range(size):
            copies = self.stage.add_copy(demo)
        campaign = self.stage.gm.campaign
        index.catch_up(campaign.pk, Entry.objects.filter(campaign=campaign))
        every = list(cases(self.stage, copies))
        before = MOVES_BEFORE_A_PAGE[options.after]
        self.move = next(each for each in every if each.ask.route == before)
        chosen = options.routes or set(filter(None, VIEWS))  # the floor has no name
        self.times = {each: [] for each in every if each.ask.route in chosen}
        self.failures = {}

    def slower_than(self, least):
        return [case for case, seconds in self.times.items() if not least or seconds[1] > least]

    def time(self, case, watch):
        """Note its time, or give it up if it did not succeed."""
        if case.ask.method == "GET":
            moved, _seconds = watch.send(*self.move.request())
            assert "Scarbook-Moved" in moved.headers
        request, at = case.request(), fresh(self.stage.gm.campaign).at
        answer, seconds = watch.send(*request)
        is_logged = fresh(self.stage.gm.campaign).at > at
        if answer.status < 400 and (is_logged or not is_move(case.ask.route)):
            self.times[case].append(seconds)
            return
        del self.times[case]
        if answer.status != 405:
            self.failures[case.ask.route, case.ask.method] = answer.status

    def untimed(self):
        """List the routes and methods for which no request succeeded."""
        timed = {(case.ask.route, case.ask.method) for case in self.times}
        return [
            f"{method} {route} (status {status})"
            for (route, method), status in self.failures.items()
            if (route, method) not in timed
        ]

    def slowest(self):
        """List each route's slowest case with its median, the slowest first."""
        medians = [(median(seconds[1:]), case) for case, seconds in self.times.items()]
        medians.sort(key=itemgetter(0))
        by_route = {case.ask.route: (seconds, case) for seconds, case in medians}
        return sorted(by_route.values(), key=itemgetter(0), reverse=True)


def run(options, folder):
    if unknown := {*options.routes, *NOT_IN_PLAY} - set(VIEWS):
        return f"No such routes: {', '.join(sorted(unknown))}"
    server.prepare()
    with override_settings(DICE="tests.dice.loaded_dice"):
        dice.seeded.seed(1981)
        demo = fresh(play_demo())
        tables = {title: Table(demo, size, options) for size, title in SIZES.items()}
        housekeeping.run_once()  # or the server would do the day's chores while it is timed
        floor = measure(tables.values(), options.rounds, folder)
    print(f"The floor is {floor * 1000:.2f} ms. Medians, and their ratio to it:")
    for title, table in tables.items():
        show(title, table, floor, options.slowest)
    if untimed := sorted({each for table in tables.values() for each in table.untimed()}):
        return f"Never succeeded; see benchmarks/routes/cases.py: {', '.join(untimed)}"
    return 0


def measure(tables, rounds, folder):
    """Time every case, after a round that warms the server up. Returns the floor."""
    snapshot, floors = Snapshot(folder), []
    with serving(folder, 1) as (port, pid), closing(snapshot.database):
        watch = Stopwatch(port, pid)
        for done in range(1 + rounds):
            # Noise only adds time, so a case that was quick once needs no second look.
            quick = median(floors) * TARGET / 2 if done > 1 else 0
            for table in tables:
                headers = table.move.request()[-1]
                for case in table.slower_than(quick):
                    snapshot.restore()
                    watch.send("GET", "/floor/", b"", headers)  # it finds the database changed
                    answer, floor = watch.send("GET", "/floor/", b"", headers)
                    assert answer.status == 200
                    floors.append(floor)
                    table.time(case, watch)
                    wait_for_readers()
    return median(floors)


def wait_for_readers():
    """An adventure is read after its request has been answered, and only a few at once."""
    for folder in (settings.DATA / "reading").glob("[0-9]*"):
        eventually(lambda folder=folder: isinstance(process.state(folder), process.Done))


def show(title, table, floor, most):
    slowest = table.slowest()
    in_play = [(seconds, case) for seconds, case in slowest if case.ask.route not in NOT_IN_PLAY]
    over = sum(seconds > TARGET * floor for seconds, _case in in_play)
    print(f"\n{title}: {over} of {len(in_play)} routes used in play miss the target. The slowest:")
    for seconds, case in in_play[:most]:
        report(str(case), f"{seconds * 1000:.1f} ms", seconds / floor, TARGET)
    others = [f"{e.ask.route} {s * 1000:.0f}" for s, e in slowest if e.ask.route in NOT_IN_PLAY]
    if others:
        print(f"Not used in play, in ms: {', '.join(others[:most])}")
