import re
from dataclasses import dataclass
from typing import ClassVar
from zlib import crc32

NUMBER = r"(?:[1-9]\d{0,2}(?:[,.\xa0\u202f]\d{3})+(?!\d)|\d{1,7})"
_THROW = r"\d{0,3}d(?:\d{1,4}|%)(?: ?[-+−] ?\d{1,3}(?![\dd]))?"
DICE = rf"(?:\({_THROW}\)(?= ?[x×*] ?\d)|{_THROW})(?: ?[x×*] ?{NUMBER})?"
STARTS = r"(?<![\w#/])(?<!\d[.,])"
"""Where a number may begin."""
SENTENCE_END = re.compile(r"(?<!\bvs)(?<!\bv)[.!?](?!\S)|[;\n]", re.IGNORECASE)


def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


@dataclass(frozen=True)
class Mark:
    """A stretch of a text that can be acted on."""

    kind: ClassVar[str]

    start: int
    end: int

    def words(self, text: str) -> str:
        return text[self.start : self.end]

    def nth(self, text: str) -> int:
        return text.count(self.words(text), 0, self.start)

    def name(self, text: str) -> str:
        """For an address. It survives an edit elsewhere in the text, but none to its own words."""
        return f"{crc32(self.words(text).encode()):x}-{self.nth(text)}"


def sentence_around(text: str, start: int, end: int, reach: int = 160) -> tuple[int, int]:
    floor, ceiling = max(0, start - reach), min(len(text), end + reach)
    stops = [each.end() for each in SENTENCE_END.finditer(text, floor, start)]
    stop = SENTENCE_END.search(text, end, ceiling)
    return stops[-1] if stops else floor, stop.start() if stop else ceiling
