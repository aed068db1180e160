"""Peak memory while a long campaign with all its pictures leaves a server and comes back."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from http.client import HTTPConnection
from pathlib import Path

from benchmarks.speed.tables import CSRF

BOUNDARY = "scarbook-benchmark"
PART = f"--{BOUNDARY}\r\nContent-Disposition: form-data; name="
ROLL = f'{PART}"action"\r\n\r\nsmash\r\n--{BOUNDARY}--\r\n'.encode()


def ask(port, seat, path, body=None, statuses=None):
    """Returns the answer's body, which is not compressed, and the seconds that it took."""
    headers = {
        "Cookie": seat.cookie,
        "X-CSRFToken": CSRF,
        "Content-Type": f"multipart/form-data; boundary={BOUNDARY}",
    }
    line, started = HTTPConnection("127.0.0.1", port), time.perf_counter()
    line.request("POST" if body else "GET", path, body, headers)
    with line.getresponse() as answer:
        assert answer.status in (statuses or [302 if body else 200]), f"{path}: {answer.status}"
        return answer.read(), time.perf_counter() - started


def upload(file, step="confirm"):
    head = f'{PART}"{step}"\r\n\r\nyes\r\n{PART}"file"; filename="campaign.zip"\r\n\r\n'
    return head.encode() + file + f"\r\n--{BOUNDARY}--\r\n".encode()


def longest_roll(port, table, work):
    """Do the work while a player rolls. Return its result, and the seconds of the slowest roll."""
    player, seconds = table.players[0], []
    roll = partial(ask, port, player, f"{player.page}roll/", ROLL, (200, 302))
    roll()  # a server's first one compiles its templates
    with ThreadPoolExecutor(1) as pool:
        result = pool.submit(work)
        while not result.done():
            seconds.append(roll()[1])
            time.sleep(0.25)
    return result.result(), max(seconds, default=0)


def command(*arguments):
    """Run `scarbook` with these. Return its peak in MiB, and the seconds that it took."""
    started, highest = time.perf_counter(), 0
    line = [sys.executable, "-m", "scarbook", *arguments]
    with subprocess.Popen(line, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(IndexError):  # it has just ended
                highest = peak(process.pid)
            time.sleep(0.02)
    assert process.returncode == 0
    return highest, time.perf_counter() - started


def peak(pid):
    """MiB, on Linux."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024
