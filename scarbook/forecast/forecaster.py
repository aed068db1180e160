"""The process that plays forecasts out, and the server's handle on it. Neither needs Django.

In a thread of the server, a forecast would compete with every roll for the interpreter.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from rules.forecast import Band, Fighter, Forecast, forecast


class Busy(Exception):
    """Every place in the queue is taken."""


class Interrupted(Exception):
    """The process ended without an answer, or took too long over one."""


class Forecaster:
    """Starts its process on first use, and ends it when nobody has asked for a while."""

    def __init__(self, places: int, patience: float = 20, idle: float = 60) -> None:
        self.places = threading.BoundedSemaphore(places)
        self.patience, self.idle = patience, idle
        self.turn = threading.Lock()
        self.process: subprocess.Popen[bytes] | None = None
        self.alarm: threading.Timer | None = None
        self.closed = False

    def ask(
        self, party: Sequence[Fighter], bands: Sequence[Band], reach: int | None = None
    ) -> Forecast:
        if not self.places.acquire(blocking=False):
            raise Busy
        try:
            with self.turn:
                return self.exchange(party, bands, reach)
        finally:
            self.places.release()

    def exchange(
        self, party: Sequence[Fighter], bands: Sequence[Band], reach: int | None
    ) -> Forecast:
        try:
            process = self.ready()
            assert process.stdin
            assert process.stdout
            if self.closed:  # checked after `ready`, so that `close` cannot miss a new process
                raise EOFError
            self.end_in(self.patience)
            pickle.dump((party, bands, reach), process.stdin)
            process.stdin.flush()
            answer: Forecast = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.end()
            raise Interrupted from error
        self.end_in(self.idle)
        return answer

    def ready(self) -> "subprocess.Popen[bytes]":
        if self.alarm:
            self.alarm.cancel()
            self.alarm.join()  # it may be ringing already
        if self.process and self.process.poll() is None:
            return self.process
        if self.process:
            with suppress(OSError), self.process:
                pass  # leaving the block closes its pipes
        self.process = subprocess.Popen(
            [sys.executable, "-m", __name__],
            cwd=Path(__file__).parents[2],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            process_group=0,  # Ctrl-C is for the server, which then ends this
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )
        return self.process

    def end_in(self, seconds: float) -> None:
        if self.alarm:
            self.alarm.cancel()
        self.alarm = threading.Timer(seconds, self.end)
        self.alarm.daemon = True
        self.alarm.start()

    def end(self) -> None:
        if process := self.process:
            process.kill()
            process.wait()

    def close(self) -> None:
        """For good. Whoever is waiting is interrupted, so the server's threads can end."""
        self.closed = True
        self.end()


def serve() -> None:
    """Answer until the pipes close, as they do however the server ends."""
    if sys.platform != "win32":
        os.nice(10)
    with suppress(EOFError, BrokenPipeError), open(1, "wb", closefd=False) as answers:
        while True:
            party, bands, reach = pickle.load(sys.stdin.buffer)
            pickle.dump(forecast(party, bands, reach=reach), answers)
            answers.flush()


if __name__ == "__main__":
    serve()
