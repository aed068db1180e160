"""Starts the real server, and prints a figure beside its target."""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager


def report(work, figure, ratio, target):
    verdict = "met" if ratio <= target else "MISSED"
    print(f"{work:58}{figure:>20}{ratio:8.2f}  target {target:<5} {verdict}", flush=True)


@contextmanager
def serving(folder, workers):
    command = [sys.executable, "-u", "-m", "scarbook", "serve", "--port", "0", "--data", folder]
    command += ["--workers", str(workers)]
    env = os.environ | {"SCARBOOK_RATE_LIMITS": "0"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as server:
        try:
            yield int(re.search(r":(\d+)/", server.stdout.readline())[1]), server.pid
        finally:
            server.send_signal(signal.SIGINT)
