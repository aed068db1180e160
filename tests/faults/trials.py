"""What must hold on either database."""

import json
import os
import random
import secrets
import signal
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.devices import PATIENCE, eventually
from tests.faults.club import LONG, Page
from tests.pictures.files import as_upload, drawn

CLIENTS = 20


@contextmanager
def rolling(club, clients=4):
    """People roll and retry throughout. Afterwards each roll is there once, and on every page."""
    start, acknowledged, done = club.at, [], threading.Event()

    def keep_rolling(number):
        device, cut_off = club.player.at(club.servers[number % len(club.servers)]), 0
        while not done.is_set():
            key = secrets.token_hex(8)
            # A push changes the sheet, and a failure opens a consequence: several rows a move.
            push = {"push": "effect"} if number == 0 and len(acknowledged) % 4 == 0 else {}
            answer, tries = device.insist(f"{club.sheet}roll/", key, action="smash", **push)
            assert answer.status == 200, answer.text
            acknowledged.append(key)
            cut_off += tries
        return cut_off

    def some_more():
        goal = len(acknowledged) + 3
        eventually(lambda: len(acknowledged) >= goal or any(each.done() for each in rollers))

    with ExitStack() as stack:
        devices = club.gm, club.player.at(club.servers[-1])
        pages = [stack.enter_context(Page(device, club.path)) for device in devices]
        pool = stack.enter_context(ThreadPoolExecutor(clients))
        rollers = [pool.submit(keep_rolling, number) for number in range(clients)]
        try:
            yield some_more
            some_more()
        finally:
            done.set()
        cut_off = sum(each.result() for each in rollers)
        end = club.at
        eventually(lambda: all(page.held == end for page in pages))
    assert club.keys_after(start) == sorted(acknowledged)
    assert [page.missed for page in pages] == [set(), set()]
    club.check()
    print(f"{len(acknowledged)} rolls acknowledged and stored once; {cut_off} requests cut off")


def roll_while_a_picture_is_encoded(club):
    """The encoder is held still, so a roll that waited for it would never be answered."""
    body = encode_multipart(BOUNDARY, {"file": as_upload(drawn())})
    headers = {"Content-Type": MULTIPART_CONTENT, "X-CSRFToken": club.gm.cookies["csrftoken"]}

    def encoders():
        lists = Path(f"/proc/{club.server.process.pid}/task").glob("*/children")
        with suppress(OSError):  # a thread or a child has just ended
            pids = [int(pid) for each in lists for pid in each.read_text().split()]
            return [p for p in pids if b"pictures." in Path(f"/proc/{p}/cmdline").read_bytes()]

    with ThreadPoolExecutor(1) as pool:
        upload = pool.submit(club.gm.ask, "POST", f"{club.sheet}picture/", body, headers)
        (encoder,) = eventually(encoders)
        os.kill(encoder, signal.SIGSTOP)
        try:
            club.player.do(f"{club.sheet}roll/", action="smash")
            assert not upload.done()
        finally:
            os.kill(encoder, signal.SIGCONT)
        assert upload.result().status == 302


def kill_while_rolling(club, kills):
    moment = random.Random(1981)
    with rolling(club) as some_more:
        for _ in range(kills):
            some_more()
            time.sleep(moment.uniform(0, 0.05))
            club.server.kill()
            assert "Traceback" not in club.server.output
            club.server.start()


def race(club):
    """Twenty devices at once: each earns a coin, sent twice, marks stress, and tries to end one
    consequence."""
    endings = ["take", "waive", "resist", "reroll"]
    together = threading.Barrier(CLIENTS, timeout=PATIENCE)

    def client(number, consequence, keys):
        device = club.gm.at(club.servers[number // len(endings) % len(club.servers)])
        together.wait()
        # Two clients send each key, to different servers if there are two.
        device.do(f"{club.sheet}edit/gp/", keys[number % len(keys)], value="+1")
        device.do(f"{club.sheet}stress/mark/")
        together.wait()
        ending = endings[number % len(endings)]
        return device.post(f"{club.path}consequences/{consequence}/{ending}/", harm="story").status

    for _ in range(25 if LONG else 1):
        gp, keys = club.value("gp"), [secrets.token_hex(8) for _ in range(CLIENTS // 2)]
        deal = {"characters": club.character, "save_with": "wounds", "hard": "on"}
        start = club.gm.do(f"{club.path}consequences/deal/", **deal)
        [(pk,)] = club.query(f"SELECT id FROM play_consequence WHERE origin = {start}")
        with ThreadPoolExecutor(CLIENTS) as pool:
            racers = [pool.submit(client, number, pk, keys) for number in range(CLIENTS)]
        statuses = Counter(each.result() for each in racers)

        later = club.query(
            f"SELECT kind, CAST(facts AS text) FROM journal_entry WHERE number > {start}"
        )
        kinds = Counter(kind for kind, _ in later)
        saved = sum(json.loads(facts).get("succeeds", False) for _, facts in later)
        assert kinds["taken"] + kinds["waived"] + saved == 1
        moved = kinds["taken"] + kinds["waived"] + kinds["resisted"]
        assert statuses == {204: moved, 409: CLIENTS - moved}, statuses
        assert (kinds["stress_marked"], kinds["edit"]) == (CLIENTS, len(keys))
        assert club.value("gp") == gp + len(keys)
        club.check()


def says(answer, cause):
    assert (answer.status, answer.headers["Retry-After"]) == (503, "5"), answer.text
    assert cause in answer.text
    assert "did not happen" not in answer.text


def outlast_a_lock(club, meanwhile=lambda: None):
    """More writers than the server has threads wait for a lock, while others read."""
    start, keys = club.at, sorted(secrets.token_hex(8) for _ in range(8))
    roll = f"{club.sheet}roll/"
    with (
        ThreadPoolExecutor(len(keys)) as pool,
        club.locked(),
        club.logging_once("The database is locked"),
    ):
        writers = [pool.submit(club.player.post, roll, key, action="smash") for key in keys]
        wait(writers, timeout=0.3)
        assert club.gm.get(club.path).status == 200
        meanwhile()
        assert not any(each.done() for each in writers)
        for each in writers:
            says(each.result(), "database is locked")
    assert club.at == start
    for key in keys:
        club.player.do(roll, key, action="smash")
    assert club.keys_after(start) == keys
    club.check()
