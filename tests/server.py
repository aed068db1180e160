"""The real server, in its own process: Django's `live_server` has no WebSockets."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

from tests import dice
from tests.postgresql import new_database

ROOT = Path(__file__).parent.parent
SCRATCH = TemporaryDirectory(prefix="scarbook-")
direct = build_opener(ProxyHandler({}))


@cache
def database_for(data):
    """When the suite runs on PostgreSQL, each data folder has a database of its own."""
    return new_database(os.environ["DATABASE_URL"]) if os.environ.get("DATABASE_URL") else ""


def python(*arguments, data=None, env=None, **options):
    """A process with the tests' settings, and the database that goes with this data folder."""
    own = {"DATABASE_URL": database_for(data)} if data else {}
    own |= {"DJANGO_SETTINGS_MODULE": "tests.settings", "SCARBOOK_TEST_SERVER": "1"}
    command = [sys.executable, *map(str, arguments)]
    env = os.environ | own | (env or {})
    return subprocess.Popen(command, cwd=ROOT, env=env, text=True, **options)


def scarbook(*arguments, **options):
    data = arguments[arguments.index("--data") + 1] if "--data" in arguments else None
    return python("-m", "scarbook", *arguments, data=data, **options)


def manage(data, *arguments, env=None):
    """What the command prints."""
    env = {"SCARBOOK_DATA": str(data), **(env or {})}
    with python("manage.py", *arguments, data=data, env=env, stdout=subprocess.PIPE) as process:
        printed = process.stdout.read()
    assert process.returncode == 0
    return printed.strip()


@cache
def migrated():
    """A data folder to copy, since migrating is most of a first start."""
    folder = Path(mkdtemp(dir=SCRATCH.name))
    manage(folder, "migrate")
    (folder / "secret-key").unlink()
    return folder


def run(*arguments, env=None):
    process = scarbook(*arguments, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    out, errors = process.communicate(timeout=60)
    return subprocess.CompletedProcess(arguments, process.returncode, out, errors)


def refusal(*arguments, env=None):
    """The one line with which the command fails."""
    result = run(*arguments, env=env)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1), result.stderr
    return result.stderr


class Server:
    """With `from_nothing` it makes its data folder itself, as on PostgreSQL it always does."""

    def __init__(self, folder, *options, env=None, from_nothing=False):
        self.env, self.from_nothing = env, from_nothing or bool(os.environ.get("DATABASE_URL"))
        self.data, self.log, self.options = folder / "data", folder / "server.log", options
        self.host, self.port = "127.0.0.1", 0

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()

    def start(self):
        if not (self.from_nothing or self.data.exists()):
            shutil.copytree(migrated(), self.data)
        with self.log.open("w") as log:
            arguments = ["--port", self.port, "--data", self.data, *self.options]
            self.process = self.launch(arguments, stdout=log, stderr=log, start_new_session=True)
        for _ in range(1200):
            assert self.process.poll() is None, self.output
            if found := re.search(r"is at http://(\S+):(\d+)/", self.output):
                self.host, self.port = found[1], int(found[2])
                try:
                    direct.open(f"{self.url}/healthz", timeout=30).close()
                except URLError:
                    continue
                return self
            time.sleep(0.05)
        raise AssertionError(f"The server did not start:\n{self.output}")

    def launch(self, arguments, **options):
        return scarbook("serve", *arguments, env=self.env, **options)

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
        return f"http://{self.host}:{self.port}"

    @property
    def output(self):
        return self.log.read_text()

    def link(self, label):
        return re.search(rf"^{label}: (\S+)$", self.output, re.MULTILINE)[1]

    def shell(self, script):
        """What the script prints, run on this server's database."""
        return manage(self.data, "shell", "-v0", "-c", script)

    def load_dice(self, *faces):
        dice.load(faces, self.data)
