"""Folders that are slow to make, so that all of a run's workers share one of each."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

# pytest's first process imports this before it starts the workers, which inherit the name.
if "SCARBOOK_TEST_SCRATCH" not in os.environ:
    OWN = TemporaryDirectory(prefix="scarbook-")
    os.environ["SCARBOOK_TEST_SCRATCH"] = OWN.name
SCRATCH = Path(os.environ["SCARBOOK_TEST_SCRATCH"])


def made_once(make, *arguments):
    """Return the folder that `make(folder, *arguments)` has made. Copy it, and never change it."""
    name = "-".join([make.__module__, make.__name__, *arguments])
    folder, unfinished = SCRATCH / name, SCRATCH / f"{name}.unfinished"
    with closing(sqlite3.connect(SCRATCH / f"{name}.lock", timeout=600)) as lock:
        lock.execute("BEGIN EXCLUSIVE")  # a file lock that every system has
        if not folder.exists():
            shutil.rmtree(unfinished, ignore_errors=True)
            make(unfinished, *arguments)
            unfinished.rename(folder)
    return folder
