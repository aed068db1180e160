"""Dice as people type them: d20, 3d6+2, 4d6kh3, 2D6 - 1, d%, (1d4+1) x 1,000gp."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum

from rules.dice import Dice

LONGEST = 120
MOST_DICE = 100
MOST_SIDES = 1000
LARGEST_NUMBER = 1_000_000

_NUMBER = r"[1-9]\d{0,2}(?:[,.\xa0\u202f]\d{3})+(?!\d)|\d+"
_BY = r"\s*(?:[*×]|x(?![a-z]))\s*"
_TERM = re.compile(
    r"(?P<count>\d*)d(?P<sides>\d+|%)?(?:\s*(?P<keep>k[hl]?)(?P<kept>\d*)(?![a-z]))?"
    rf"|(?P<number>{_NUMBER})",
    re.IGNORECASE | re.ASCII,
)
_TIMES = re.compile(rf"{_BY}({_NUMBER}|)", re.IGNORECASE | re.ASCII)
_TIMES_FIRST = re.compile(rf"({_NUMBER}){_BY}(?=\d*d|\()", re.IGNORECASE | re.ASCII)
_OPENS, _CLOSES = re.compile(r"\(\s*"), re.compile(r"\s*\)")
_UNIT = re.compile(r"(?:[cegpsx]p|m[aeopr]|px|ft|m)\b|['’]", re.IGNORECASE)
"""What modules print straight after a number."""
_RANGE = re.compile(r"(\d{1,3}) ?[-–] ?(\d{1,3})", re.ASCII)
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
    BRACKET = "bracket"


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
    terms, end = _sum(text, len(text) - len(text.lstrip()), MOST_DICE)
    rest = text[end:].lstrip()
    are_words = text[end : end + 1].isspace() and re.match(r"(?![dD][\d%])[^\W\d]", rest)
    if rest and not (are_words or _UNIT.match(rest)):
        raise Mistake(Fault.EXPECTED_SIGN, len(text) - len(rest))
    if not any(term.sides for term in terms):
        raise Mistake(Fault.NO_DICE, 0)
    return terms, end


def _sum(text: str, at: int, dice_left: int) -> tuple[list[Term], int]:
    terms: list[Term] = []
    sign = 1
    while True:
        more, end = _product(text, at, sign, dice_left)
        terms += more
        dice_left -= sum(each.count for each in more if each.sides)
        if dice_left < 0:
            raise Mistake(Fault.COUNT, at)
        if not (joint := _SIGN.match(text, end)):
            return terms, end
        at, sign = joint.end(), 1 if joint[1] == "+" else -1


def _product(text: str, at: int, factor: int, dice_left: int) -> tuple[list[Term], int]:
    """A bracket's factor goes to each term in it."""
    if times := _TIMES_FIRST.match(text, at):
        factor, at = factor * _within(times, 1, 0, LARGEST_NUMBER, Fault.NUMBER), times.end()
    if opens := _OPENS.match(text, at):
        terms, end = _sum(text, opens.end(), dice_left)
        if not (closes := _CLOSES.match(text, end)):
            raise Mistake(Fault.BRACKET, end)
        end = closes.end()
    elif found := _TERM.match(text, at):
        terms, end = [_term(found)], found.end()
    else:
        raise Mistake(Fault.EXPECTED_DICE, at)
    if times := _TIMES.match(text, end):
        factor, end = factor * _within(times, 1, 0, LARGEST_NUMBER, Fault.NUMBER), times.end()
    if any(abs(term.factor * factor) > LARGEST_NUMBER for term in terms):
        raise Mistake(Fault.NUMBER, at)
    return [replace(term, factor=term.factor * factor) for term in terms], end


def _within(found: re.Match[str], group: str | int, low: int, high: int, fault: Fault) -> int:
    digits = re.sub(r"\D", "", found[group])
    if not (digits and low <= int(digits) <= high):
        raise Mistake(fault, found.start(group))
    return int(digits)


def _term(found: re.Match[str]) -> Term:
    if found["number"]:
        return Term(_within(found, "number", 0, LARGEST_NUMBER, Fault.NUMBER))
    count = _within(found, "count", 1, MOST_DICE, Fault.COUNT) if found["count"] else 1
    if not found["sides"]:
        raise Mistake(Fault.SIDES, found.end("count") + 1)
    percentile = found["sides"] in ("%", "00")
    sides = 100 if percentile else _within(found, "sides", 2, MOST_SIDES, Fault.SIDES)
    kept = _within(found, "kept", 1, count, Fault.KEPT) if found["kept"] else 1
    keep = (found["keep"] or "").lower()
    return Term(count, sides, kept if keep else count, keep == "kl")


def parse_amount(text: str) -> tuple[list[Term], int]:
    """As `parse`, but also a plain number, or a range as older modules print it: 2-8 is 2d4."""
    span = _RANGE.match(text)
    if span and not text[span.end() :][:1].strip() and 0 < int(span[1]) < int(span[2]):
        low, high = int(span[1]), int(span[2])
        if high % low == 0 and low <= MOST_DICE:
            return [Term(low, high // low, low)], span.end()
        return [Term(1, high - low + 1, 1), Term(low - 1)], span.end()
    if number := re.match(rf"({_NUMBER})\s*$", text[: LONGEST + 1]):
        return [Term(_within(number, 1, 0, LARGEST_NUMBER, Fault.NUMBER))], number.end()
    return parse(text)


def highest(terms: list[Term]) -> int:
    def most(term: Term) -> int:
        ends = (term.kept, term.kept * term.sides) if term.sides else (term.count,)
        return max(end * term.factor for end in ends)

    return sum(map(most, terms))


def mean_of(text: str) -> float:
    """Of a number, dice or a range. What cannot be read counts as nothing."""
    try:
        terms = parse_amount(text)[0]
    except Mistake:
        return 0
    return sum(t.factor * (t.kept * (t.sides + 1) / 2 if t.sides else t.count) for t in terms)


def amount(text: str, dice: Dice) -> int:
    return throw(parse_amount(text)[0], dice).total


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
