"""Dice, chances, and the names of tables."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from rules import notation
from scarbook.adventures.marks.base import Mark
from scarbook.adventures.models import RollTable
from scarbook.adventures.reading.prose.amounts import DICE, STARTS
from scarbook.adventures.reading.prose.phrases import pattern

MEASURE = r"rounds?|turn[sio]?|hours?|or[ae]|days?|giorn[oi]|minut[eio]s?|weeks?|feet|metri"
THROW = pattern(rf"{STARTS}(?P<dice>{DICE})(?!\w)(?: (?P<words>{MEASURE})\b)?")
SIDES = r"(?P<sides>100|20|12|10|8|6|4|3)"
CHANCES = [
    pattern(
        rf"{STARTS}(?:1[-–])?(?P<most>\d\d?)[ -](?:chances? |possibilità )?(?:in|su)[ -]{SIDES}\b"
    ),
    pattern(rf"{STARTS}(?:1[-–])?(?P<most>\d\d?) (?:on|in|su|con) (?:an? |un )?1?d{SIDES}\b"),
    pattern(rf"{STARTS}(?P<most>\d\d?)(?:[:/]{SIDES}) (?:chance|di probabilità|possibilità)"),
    pattern(
        rf"{STARTS}(?P<most>\d\d?) ?%(?: (?:chance|likely|di (?:probabilità|possibilità))|(?=\)))"
    ),
    pattern(r"\b(?:chance (?:of|is)|(?:probabilità|possibilità) del) (?P<most>\d\d?) ?%"),
]
WANDERING = pattern(
    r"\b(?:wandering monsters?|random encounters?|mostr[oi] errant[ei]|incontr[oi] casual[ei])\b"
)
SHORTEST_TITLE = 4


@dataclass(frozen=True)
class Throw(Mark):
    kind = "throw"

    typed: str


@dataclass(frozen=True)
class Chance(Mark):
    kind = "chance"

    most: int
    sides: int


@dataclass(frozen=True)
class TableName(Mark):
    kind = "table"

    table: RollTable


def throws_in(text: str) -> Iterator[Throw]:
    for found in THROW.finditer(text):
        with suppress(notation.Mistake):
            notation.parse(found[0])
            yield Throw(*found.span(), found[0])


def chances_in(text: str) -> Iterator[Chance]:
    for found in (found for each in CHANCES for found in each.finditer(text)):
        most, sides = int(found["most"]), int(found.groupdict().get("sides", 100))
        if 0 < most < sides:
            yield Chance(*found.span(), most, sides)


def tables_in(text: str, tables: Sequence[RollTable]) -> Iterator[TableName]:
    """Only where one table answers to the name. The others are in the list of rooms."""
    by_title: dict[str, list[RollTable]] = {}
    for table in tables:
        by_title.setdefault(re.sub(r"\(.*", "", table.title).strip(" :.").lower(), []).append(table)
    lowered = text.lower()
    for title, named in by_title.items():
        if len(named) == 1 and len(title) >= SHORTEST_TITLE and title in lowered:
            # One word, such as "Treasure", names a table only beside the word for one.
            said = re.escape(title)
            said = said if " " in title else rf"{said} table|tabella (?:de\w+ )?{said}"
            for found in pattern(rf"\b(?:{said})(?!\w)").finditer(text):
                yield TableName(*found.span(), named[0])
    wandering = [table for table in tables if WANDERING.search(table.title)]
    for found in WANDERING.finditer(text) if len(wandering) == 1 else ():
        yield TableName(*found.span(), wandering[0])
