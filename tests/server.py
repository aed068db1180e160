"""The real server, in its own process: Django's `live_server` has no WebSockets."""

import os
import re
import signal
import subprocess
import sys
import time
from functools import cache
from pathlib import Path
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

from tests import dice
from tests.postgresql import new_database

ROOT = Path(__file__).parent.parent
direct = build_opener(ProxyHandler({}))


@cache
def database_for(data):
    """When the suite runs on PostgreSQL, each data folder has a database of its own."""
    return new_database(os.environ["DATABASE_URL"])


def scarbook(*arguments, env=None, **options):
    own = {}
    if os.environ.get("DATABASE_URL") and "--data" in arguments:
        own["DATABASE_URL"] = database_for(arguments[arguments.index("--data") + 1])
    own |= env or {}
    env = {
        **os.environ,
        **own,
        "DJANGO_SETTINGS_MODULE": "tests.settings",
        "SCARBOOK_TEST_SERVER": "1",
    }
    command = [sys.executable, "-m", "scarbook", *map(str, arguments)]
    return subprocess.Popen(command, cwd=ROOT, env=env, text=True, **options)


def run(*arguments, env=None):
    process = scarbook(*arguments, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    out, errors = process.communicate(timeout=60)
    return subprocess.CompletedProcess(arguments, process.returncode, out, errors)


class Server:
    def __init__(self, folder, *options, env=None):
        self.env = env
        self.data, self.log, self.options = folder / "data", folder / "server.log", options
        self.port = 0

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()

    def start(self):
        with self.log.open("w") as log:
            arguments = ["--port", self.port, "--data", self.data, *self.options]
            self.process = scarbook(
                "serve", *arguments, env=self.env, stdout=log, stderr=log, start_new_session=True
            )
        for _ in range(1200):
            assert self.process.poll() is None, self.output
            if found := re.search(r"127\.0\.0\.1:(\d+)", self.output):
                self.port = int(found[1])
                try:
                    direct.open(f"{self.url}/healthz", timeout=30).close()
                except URLError:
                    continue
                return self
            time.sleep(0.05)
        raise AssertionError(f"The server did not start:\n{self.output}")

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        try:
            return self.process.wait(timeout=20)
        finally:
            self.process.kill()

    def kill(self):
        """With its workers, and no chance to tidy up."""
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        return self.log.read_text()

    def link(self, label):
        return re.search(rf"^{label}: (\S+)$", self.output, re.MULTILINE)[1]

    def shell(self, script):
        """What the script prints, run on this server's database."""
        env = os.environ | {"SCARBOOK_TEST_SERVER": "1", "SCARBOOK_DATA": str(self.data)}
        if env.get("DATABASE_URL"):
            env["DATABASE_URL"] = database_for(self.data)
        command = [sys.executable, "manage.py", "shell", "-v0", "-c", script]
        return subprocess.check_output(command, cwd=ROOT, env=env, text=True).strip()

    def load_dice(self, *faces):
        dice.load(faces, self.data)
