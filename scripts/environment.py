"""The checkout's virtual environment. Standard library only: nothing is installed yet."""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def stamp_of(requirements: str) -> tuple[Path, str]:
    """The file that says a lock file is installed, and what it then holds."""
    # A system's upgrade can point the environment at a newer Python, which has no packages yet.
    digest = hashlib.sha256((ROOT / requirements).read_bytes() + bytes(PYTHON.resolve()))
    return VENV / f"{requirements.replace('/', '-')}.sha256", digest.hexdigest()


def is_installed(requirements: str) -> bool:
    stamp, digest = stamp_of(requirements)
    return PYTHON.exists() and stamp.exists() and stamp.read_text() == digest


def make_venv() -> None:
    """Make the environment afresh, unless it is there and its pip still runs."""
    quietly = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    if PYTHON.exists() and not subprocess.call([PYTHON, "-m", "pip", "--version"], **quietly):
        return
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs on whatever Python was at hand
        sys.exit("Scarbook needs Python 3.11 or later.")
    if subprocess.call([Path(sys.executable).resolve(), "-m", "venv", "--clear", VENV]):
        sys.exit(f"Could not create {VENV}. On Debian and Ubuntu, install python3-venv.")


def install(requirements: str) -> None:
    """Make the environment and install a lock file, unless that exact file is installed."""
    if is_installed(requirements):
        return
    if requirements == "requirements.txt" and is_installed("requirements-dev.txt"):  # it holds both
        return
    make_venv()
    print("Installing what Scarbook needs. This happens once.", file=sys.stderr, flush=True)
    pip = ["-m", "pip", "install", "-qq", "--disable-pip-version-check"]
    if subprocess.call([PYTHON, *pip, "--requirement", ROOT / requirements]):
        sys.exit("Could not install the dependencies. Check the connection and try again.")
    stamp, digest = stamp_of(requirements)
    stamp.write_text(digest)


def run(module: str, *arguments: str) -> NoReturn:
    """Become `python -m module`, so that Ctrl-C reaches it directly."""
    command = [str(PYTHON), "-P", "-m", module, *arguments]
    os.environ["PYTHONPATH"] = str(ROOT)
    if os.name == "nt":  # Windows has no exec
        try:
            sys.exit(subprocess.call(command))
        except KeyboardInterrupt:
            sys.exit(0)
    os.execv(command[0], command)
