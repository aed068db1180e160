"""Foes in a text, with the adventure's stat blocks read once and not for every room."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import sha256

from scarbook.adventures.marks.base import Mark
from scarbook.adventures.models import MOST_ROOMS
from scarbook.adventures.reading.foes import Known, Mention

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


def stated_in(text: str) -> dict[str, Mention]:
    kept = memo(sha256(text.encode()).digest())
    if not kept:
        kept.append(Known([text]).by_spelling)
    return kept[0]


class Cast(Known):
    @cached_property
    def by_spelling(self) -> dict[str, Mention]:
        found = Known(bestiary=self.bestiary).by_spelling
        for stated in reversed([stated_in(text) for text in self.texts]):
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
