"""Runs commands in copies of a Python that has already imported Django, to start them sooner.

Each copy is a process of its own, with its own environment, output and exit status. None of our
code is imported ahead, so a command reads its settings and opens its database as it always does.
"""

import atexit
import gc
import json
import os
import runpy
import signal
import subprocess
import sys
import threading
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

AHEAD = [
    "click",
    "django.core.management.commands.migrate",
    "django.db.backends.sqlite3.base",
    "django.shortcuts",
    "django.template.defaulttags",
    "environ",
    "msgspec",
]
STREAMS = {1: "stdout", 2: "stderr"}
PATIENCE = 120
one_at_a_time = threading.Lock()


@cache
def warm_python():
    process = subprocess.Popen(
        [sys.executable, "-m", __name__],
        cwd=Path(__file__).parent.parent,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
    atexit.register(process.communicate)
    return process


def run_module(module, *arguments, env):
    """Run `python -m module` in the project's folder, and return it as `subprocess.run` does."""
    command = [module, *map(str, arguments)]
    with one_at_a_time, TemporaryDirectory() as folder:
        print(json.dumps([command, env, folder]), file=warm_python().stdin, flush=True)
        status = int(warm_python().stdout.readline())
        printed = [Path(folder, name).read_text() for name in STREAMS.values()]
    return subprocess.CompletedProcess(command, status, *printed)


def become(command, env, folder):
    signal.alarm(PATIENCE)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for number, name in STREAMS.items():
        os.dup2(os.open(Path(folder, name), os.O_WRONLY | os.O_CREAT), number)
    os.environ.clear()
    os.environ.update(env)
    sys.argv = command
    runpy.run_module(command[0], run_name="__main__", alter_sys=True)
    sys.exit()


if __name__ == "__main__":
    for name in AHEAD:
        import_module(name)
    gc.freeze()
    for line in sys.stdin:
        if not (child := os.fork()):
            become(*json.loads(line))
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
