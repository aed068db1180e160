"""Telling which block of a document is which block of another version of it."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence

from scarbook.adventures.writing.document import Block

ENDS = 30


def start(block: Block) -> str:
    return block.text[:ENDS].partition("\n")[0]


def end(block: Block) -> str:
    return block.text[-ENDS:].rpartition("\n")[2]


LIKENESSES: list[Callable[[Block], Hashable]] = [
    lambda each: each,
    lambda each: each.text and (each.title, each.text),
    lambda each: each.text and (each.section, each.number, each.title, start(each)),
    lambda each: each.text and (each.section, each.number, each.title, end(each)),
    lambda each: each.text and each.title and (each.title, start(each)),
    lambda each: each.text and each.title and (each.title, end(each)),
    lambda each: each.title and (each.section, each.number, each.title),
    lambda each: each.text,
    lambda each: each.title and (each.section, each.title),
    lambda each: each.title,
    start,
    end,
    lambda each: each.number and (each.section, each.number),
]
"""The surest first. A key comes last, since one new room may shift them all."""


def matched(olds: Sequence[Block], news: Sequence[Block]) -> dict[int, int]:
    """Give, by a new block's place, that of the old one which it has come from."""
    found: dict[int, int] = {}
    for likeness in LIKENESSES:
        taken, waiting = set(found.values()), defaultdict[Hashable, deque[int]](deque)
        for place, old in enumerate(olds):
            if place not in taken and (sign := likeness(old)):
                waiting[sign].append(place)
        for place, new in enumerate(news):
            if place not in found and (alike := waiting.get(likeness(new))):
                found[place] = alike.popleft()
    return found
