"""The checkout's virtual environment. Standard library only: nothing is installed yet."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(requirements: str) -> None:
    """Make the environment and install a lock file, unless that exact file is installed."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs on whatever Python was at hand
        sys.exit("Scarbook needs Python 3.11 or later.")
    lock = ROOT / requirements
    stamp = VENV / f"{requirements}.sha256"
    digest = hashlib.sha256(lock.read_bytes()).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == digest:
        return
    print("Installing what Scarbook needs. This happens once.", file=sys.stderr, flush=True)
    if subprocess.call([sys.executable, "-m", "venv", VENV]):
        sys.exit(f"Could not create {VENV}. On Debian and Ubuntu, install python3-venv.")
    pip = ["-m", "pip", "install", "-qq", "--disable-pip-version-check"]
    if subprocess.call([PYTHON, *pip, "--requirement", lock]):
        sys.exit("Could not install the dependencies. Check the connection and try again.")
    stamp.write_text(digest)


def run(module: str, *arguments: str) -> NoReturn:
    """Become `python -m module`, so that Ctrl-C reaches it directly."""
    command = [str(PYTHON), "-m", module, *arguments]
    os.environ["PYTHONPATH"] = str(ROOT)
    if os.name == "nt":  # Windows has no exec
        try:
            sys.exit(subprocess.call(command))
        except KeyboardInterrupt:
            sys.exit(0)
    os.execv(command[0], command)
