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
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

from tests import dice
from tests.commands import run_module
from tests.postgresql import new_database
from tests.scratch import made_once

ROOT = Path(__file__).parent.parent
direct = build_opener(ProxyHandler({}))


@cache
def database_for(data):
    """When the suite runs on PostgreSQL, each data folder has a database of its own."""
    return new_database(os.environ["DATABASE_URL"]) if os.environ.get("DATABASE_URL") else ""


def environment(data, env):
    """Return the tests' settings, with the database that goes with this data folder."""
    own = {"DATABASE_URL": database_for(data)} if data else {}
    own |= {"DJANGO_SETTINGS_MODULE": "tests.settings", "SCARBOOK_TEST_SERVER": "1"}
    return os.environ | own | (env or {})


def data_in(arguments):
    return arguments[arguments.index("--data") + 1] if "--data" in arguments else None


def scarbook(*arguments, env=None, **options):
    """Start the command in a new Python."""
    command = [sys.executable, "-m", "scarbook", *map(str, arguments)]
    env = environment(data_in(arguments), env)
    return subprocess.Popen(command, cwd=ROOT, env=env, text=True, **options)


def run(*arguments, env=None):
    return run_module("scarbook", *arguments, env=environment(data_in(arguments), env))


def manage(data, *arguments, env=None):
    """What the command prints."""
    env = environment(data, {"SCARBOOK_DATA": str(data), **(env or {})})
    result = run_module("manage", *arguments, env=env)
    assert result.returncode == 0, result.stderr
    return result.stdout.strip()


def make_empty_folder(folder):
    script = "from scarbook.serving.server import prepare; prepare()"
    manage(folder, "migrate")
    manage(folder, "shell", "--no-imports", "-c", script)
    (folder / "secret-key").unlink()  # so that each server has its own


def make_demo_folder(folder):
    shutil.copytree(made_once(make_empty_folder), folder)
    script = "from scarbook.demo import demo_people; demo_people()"
    manage(folder, "shell", "--no-imports", "-c", script)


def refusal(*arguments, env=None):
    """The one line with which the command fails."""
    result = run(*arguments, env=env)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1), result.stderr
    return result.stderr


class Server:
    """Starts on a copy of a data folder that is migrated, and with `--demo` already played.

    With `from_nothing` it makes its data folder itself, as on PostgreSQL it always does.
    """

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
            make = make_demo_folder if "--demo" in self.options else make_empty_folder
            shutil.copytree(made_once(make), self.data)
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
