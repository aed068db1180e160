"""The server's peak memory while a long campaign leaves it and comes back."""

import time
from http.client import HTTPConnection
from pathlib import Path

from benchmarks.speed.tables import CSRF

BOUNDARY = "scarbook-benchmark"


def ask(port, seat, path, body=None):
    """Returns the answer's body, which is not compressed, and the seconds that it took."""
    headers = {
        "Cookie": seat.cookie,
        "X-CSRFToken": CSRF,
        "Content-Type": f"multipart/form-data; boundary={BOUNDARY}",
    }
    line, started = HTTPConnection("127.0.0.1", port), time.perf_counter()
    line.request("POST" if body else "GET", path, body, headers)
    with line.getresponse() as answer:
        assert answer.status == (302 if body else 200), f"{path}: {answer.status}"
        return answer.read(), time.perf_counter() - started


def upload(file):
    part = f"--{BOUNDARY}\r\nContent-Disposition: form-data; name="
    head = f'{part}"confirm"\r\n\r\nyes\r\n{part}"file"; filename="campaign.json"\r\n\r\n'
    return head.encode() + file + f"\r\n--{BOUNDARY}--\r\n".encode()


def peak(pid):
    """MiB, on Linux."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024
