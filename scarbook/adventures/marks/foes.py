"""Foes in a text, with the adventure's stat blocks read once and not for every room."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import sha256

from foes.models import Foe
from scarbook.adventures.marks.base import Mark
from scarbook.adventures.models import MOST_ROOMS, Room
from scarbook.adventures.reading.foes import Known, Leaf, Mention

LONGEST_MARK = 90
LONGEST_BLOCK = 300
"""A longer one has prose in it."""


@dataclass(frozen=True)
class Foes(Mark):
    """Of a long stat block, only the start is tappable."""

    kind = "foes"

    mention: Mention


@lru_cache(maxsize=2 * MOST_ROOMS)
def memo(digest: bytes) -> list[dict[str, Mention]]:
    """By a text's digest, so that the cache holds no books."""
    return []


def stated_in(page: Leaf) -> dict[str, Mention]:
    kept = memo(sha256(repr(page).encode()).digest())
    if not kept:
        kept.append(Known([page]).by_spelling)
    return kept[0]


class Cast(Known):
    def __init__(self, rooms: Iterable[Room], bestiary: Iterable[Foe]) -> None:
        super().__init__([Leaf(room.number, room.title, room.plain) for room in rooms], bestiary)

    @cached_property
    def by_spelling(self) -> dict[str, Mention]:
        found = Known(bestiary=self.bestiary).by_spelling
        for stated in reversed([stated_in(page) for page in self.pages]):
            found |= stated
        return found


def marked(text: str, mentions: Iterable[Mention], others: Sequence[Mark]) -> Iterator[Foes]:
    """A stat block stops short of a save or a treasure that its paragraph holds."""
    for each in mentions:
        end = min([each.end, *(other.start for other in others if other.start > each.start)])
        words = text[each.start : end].partition("\n")[0]
        if len(words) > LONGEST_MARK:
            words = words[:LONGEST_MARK].rsplit(" ", 1)[0]
        yield Foes(each.start, each.start + len(words.rstrip()), each)
