"""Commands that work when they are pasted into a terminal, however Scarbook was installed."""

import os
import shlex
import shutil
import subprocess
import sys

from scarbook import folders


def program() -> list[str]:
    if folders.IN_CHECKOUT:
        script = str(folders.ASSETS / "scripts" / "scarbook")
        return ["python", script] if os.name == "nt" else [script]
    # On a rented server that name is a wrapper, which sets the service's user and settings.
    return ["scarbook"] if shutil.which("scarbook") else [sys.executable, "-m", "scarbook"]


def command(*arguments: object) -> str:
    words = [*program(), *map(str, arguments)]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
