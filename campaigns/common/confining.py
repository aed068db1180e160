"""For a process that reads a stranger's file."""

import os
import sys


def confine(seconds: int, memory: int) -> None:
    """The limit on CPU time ends it even if the server is gone. Only Linux can limit memory."""
    if sys.platform != "win32":
        import resource

        os.nice(10)
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if sys.platform == "linux":
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
