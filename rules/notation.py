"""Dice as people type them: d20, 3d6+2, 4d6kh3, 2D6 - 1, d%, 3d6x10."""

import re
from dataclasses import dataclass
from enum import StrEnum

from rules.dice import Dice

LONGEST = 120
MOST_DICE = 100
MOST_SIDES = 1000
LARGEST_NUMBER = 1_000_000

_TERM = re.compile(
    r"(?P<count>\d*)d(?P<sides>\d+|%)?(?:\s*(?P<keep>k[hl]?)(?P<kept>\d*)(?![a-z]))?|(?P<number>\d+)",
    re.IGNORECASE | re.ASCII,
)
_TIMES = re.compile(r"\s*(?:[*×]|x(?![a-z]))\s*(\d*)", re.IGNORECASE | re.ASCII)
_SIGN = re.compile(r"\s*([-+−–])\s*")


class Fault(StrEnum):
    EXPECTED_DICE = "expected_dice"
    EXPECTED_SIGN = "expected_sign"
    NO_DICE = "no_dice"
    COUNT = "count"
    SIDES = "sides"
    KEPT = "kept"
    NUMBER = "number"
    LENGTH = "length"


@dataclass
class Mistake(Exception):
    fault: Fault
    at: int
    """Where in the text it is."""


@dataclass(frozen=True)
class Term:
    """`count` dice, or the plain number `count` when there are no sides; times `factor`."""

    count: int
    sides: int = 0
    kept: int = 0
    lowest: bool = False
    factor: int = 1


@dataclass(frozen=True)
class Die:
    sides: int
    face: int
    kept: bool


@dataclass(frozen=True)
class Throw:
    dice: tuple[Die, ...]
    total: int


def parse(text: str) -> tuple[list[Term], int]:
    """The terms, and where they end. Words may follow after a space, as in "2d6 goblins"."""
    if len(text) > LONGEST:
        raise Mistake(Fault.LENGTH, LONGEST)
    terms: list[Term] = []
    at, sign = len(text) - len(text.lstrip()), 1
    while True:
        term, end = _term(text, at, sign)
        terms.append(term)
        if sum(each.count for each in terms if each.sides) > MOST_DICE:
            raise Mistake(Fault.COUNT, at)
        if not (joint := _SIGN.match(text, end)):
            break
        at, sign = joint.end(), 1 if joint[1] == "+" else -1
    rest = text[end:].lstrip()
    if rest and not (text[end].isspace() and re.match(r"(?![dD][\d%])[^\W\d]", rest)):
        raise Mistake(Fault.EXPECTED_SIGN, len(text) - len(rest))
    if not any(term.sides for term in terms):
        raise Mistake(Fault.NO_DICE, 0)
    return terms, end


def _term(text: str, at: int, factor: int) -> tuple[Term, int]:
    def within(found: re.Match[str], group: str | int, low: int, high: int, fault: Fault) -> int:
        if not (found[group] and low <= int(found[group]) <= high):
            raise Mistake(fault, found.start(group))
        return int(found[group])

    if not (found := _TERM.match(text, at)):
        raise Mistake(Fault.EXPECTED_DICE, at)
    end = found.end()
    if times := _TIMES.match(text, end):
        factor, end = factor * within(times, 1, 0, LARGEST_NUMBER, Fault.NUMBER), times.end()
    if found["number"]:
        return Term(within(found, "number", 0, LARGEST_NUMBER, Fault.NUMBER), factor=factor), end
    count = within(found, "count", 1, MOST_DICE, Fault.COUNT) if found["count"] else 1
    if not found["sides"]:
        raise Mistake(Fault.SIDES, found.end("count") + 1)
    sides = 100 if found["sides"] == "%" else within(found, "sides", 2, MOST_SIDES, Fault.SIDES)
    kept = within(found, "kept", 1, count, Fault.KEPT) if found["kept"] else 1
    keep = (found["keep"] or "").lower()
    return Term(count, sides, kept if keep else count, keep == "kl", factor), end


def throw(terms: list[Term], dice: Dice) -> Throw:
    shown: list[Die] = []
    total = 0
    for term in terms:
        if not term.sides:
            total += term.count * term.factor
            continue
        faces = dice.roll(term.sides, term.count)
        ranked = sorted(range(term.count), key=faces.__getitem__, reverse=not term.lowest)
        kept = set(ranked[: term.kept])
        shown += [Die(term.sides, face, place in kept) for place, face in enumerate(faces)]
        total += sum(faces[place] for place in kept) * term.factor
    return Throw(tuple(shown), total)
