from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import ClassVar
from zlib import crc32

from scarbook.adventures.reading.prose.phrases import sentence_around


@dataclass(frozen=True)
class Mark:
    """A stretch of a text that can be acted on."""

    kind: ClassVar[str]

    start: int
    end: int
    given: Mapping[str, str] = field(default_factory=dict, kw_only=True, hash=False, repr=False)
    """What a GM has put right in its tray."""
    marking: int | None = field(default=None, kw_only=True, repr=False)
    """The id of the row in which a GM vouches for it."""

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end

    def words(self, text: str) -> str:
        return text[self.start : self.end]

    def name(self, text: str) -> str:
        """Name it in an address. No other mark can come by this name through an edit.

        The name lasts as long as its sentence does, or the whole text if that has it twice.
        """
        first, last = sentence_around(text, self.start, self.end)
        if text.find(text[first:last]) != first or text.find(text[first:last], first + 1) > 0:
            first, last = 0, len(text)
        return f"{digest(text[first:last])}-{self.start - first}-{self.end - first}"


@lru_cache(maxsize=4)
def digest(text: str) -> str:
    return f"{crc32(text.encode()):x}"
