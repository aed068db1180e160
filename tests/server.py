"""The real server, in its own process: Django's `live_server` has no WebSockets."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

from tests import dice

ROOT = Path(__file__).parent.parent
direct = build_opener(ProxyHandler({}))


def scarbook(*arguments, **options):
    env = {**os.environ, "DJANGO_SETTINGS_MODULE": "tests.settings", "SCARBOOK_TEST_SERVER": "1"}
    command = [sys.executable, "-m", "scarbook", *map(str, arguments)]
    return subprocess.Popen(command, cwd=ROOT, env=env, text=True, **options)


def run(*arguments):
    process = scarbook(*arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    out, errors = process.communicate(timeout=60)
    return subprocess.CompletedProcess(arguments, process.returncode, out, errors)


class Server:
    def __init__(self, folder, *options):
        self.data, self.log, self.options = folder / "data", folder / "server.log", options
        self.port = 0

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()

    def start(self):
        with self.log.open("w") as log:
            arguments = ["--port", self.port, "--data", self.data, *self.options]
            self.process = scarbook("serve", *arguments, stdout=log, stderr=log)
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

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        return self.log.read_text()

    def link(self, label):
        return re.search(rf"^{label}: (\S+)$", self.output, re.MULTILINE)[1]

    def load_dice(self, *faces):
        dice.load(faces, self.data)
