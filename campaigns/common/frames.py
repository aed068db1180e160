"""CPython keeps call frames in chunks of 16 KB, and frees a chunk whenever a call returns from it.

Templates and the ORM cross a chunk's edge hundreds of times in one request, and each crossing asks
the system for memory. One oversized frame takes a chunk that also holds all the calls under it.
"""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")

SLOTS = 2**14
"""A frame of just over 128 KB, which gets a chunk of 256 KB. Its unused pages cost nothing."""


def with_room(function: Callable[P, R]) -> Callable[P, R]:
    """A decorator, and so also a middleware."""

    def roomy(*arguments: P.args, **options: P.kwargs) -> R:
        return function(*arguments, **options)

    roomy.__code__ = roomy.__code__.replace(co_stacksize=SLOTS)
    return wraps(function)(roomy)
