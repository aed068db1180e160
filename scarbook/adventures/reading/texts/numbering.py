"""The numbers that a word processor draws before headings and items, but does not store."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

BULLET = "-"
ROMAN = {"M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90, "L": 50, "XL": 40}
ROMAN |= {"X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}


@dataclass(frozen=True)
class Level:
    first: str = BULLET
    """How it writes its first number: 1, 01, a, A, i, I, a bullet, or not at all."""
    label: str = ""
    """As in "Room %1.%2:", with a place for the number of each level."""
    start: int = 1

    def written(self, number: int) -> str:
        if self.first in ("a", "A") and 0 < number <= 26:
            return chr(ord(self.first) + number - 1)
        if self.first in ("i", "I") and 0 < number < 4000:
            letters = ""
            for sign, worth in ROMAN.items():
                times, number = divmod(number, worth)
                letters += sign * times
            return letters if self.first == "I" else letters.lower()
        return str(number).zfill(len(self.first)) if self.first else ""


class Count:
    """How far one list has come, at each of its depths from 0."""

    def __init__(self) -> None:
        self.numbers: dict[int, int] = {}

    def next(self, levels: Mapping[int, Level], depth: int, restart: int | None = None) -> str:
        """Count an item, and return its marker."""

        def written(place: re.Match[str]) -> str:
            at = int(place[1]) - 1
            other = levels.get(at, Level())
            return other.written(self.numbers.setdefault(at, other.start))

        level = levels.get(depth, Level())
        number = self.numbers.get(depth, level.start - 1) + 1 if restart is None else restart
        self.numbers = {at: each for at, each in self.numbers.items() if at < depth}
        self.numbers[depth] = number
        if level.first == BULLET:
            return BULLET
        return " ".join(re.sub(r"%([1-9])", written, level.label[:80]).split())


def number(said: str | None) -> int | None:
    """Return an attribute's number, if it is one."""
    return int(said) if said and said.isdecimal() and len(said) < 7 else None
