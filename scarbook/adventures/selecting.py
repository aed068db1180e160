"""From the words that a GM selected or typed, to their place in a room's plain text."""

import re

from campaigns.common.text import folded
from scarbook.adventures.anchors import Span
from scarbook.adventures.marks.doors import KEY
from scarbook.adventures.models import Room

COUNTED = re.compile("[^\0- \u202a-\u202e\u2066-\u2069]")
"""A page may drop or add any other character. `static/js/marking.js` counts the same ones."""
EDGES = " \n\t\xa0.,;:"


def selected(text: str, skipped: int, length: int) -> Span | None:
    """Return the whole words around some counted characters, without punctuation at the ends."""
    places = [each.start() for each in COUNTED.finditer(text)][skipped : skipped + length]
    if not places:
        return None
    start, end = places[0], places[-1] + 1
    while is_within_a_word(text, start):
        start -= 1
    while is_within_a_word(text, end):
        end += 1
    words = text[start:end].removeprefix("- ").lstrip(EDGES)
    start = end - len(words)
    return (start, start + len(words.rstrip(EDGES))) if words else None


def is_within_a_word(text: str, at: int) -> bool:
    """Scripts from Thai on may have no spaces, so their letters are taken as they were selected."""
    around = text[at - 1 : at + 1]
    return 0 < at < len(text) and around.isalnum() and max(around) < "\u0e00"


def typed(text: str, words: str) -> list[Span]:
    """Find each place where these whole words stand, whatever their case and spacing."""
    said = r"\s+".join(re.sub("['’]", "['’]", re.escape(each)) for each in words.split())
    found = [each.span() for each in re.finditer(said, text, re.IGNORECASE)] if said else []
    return [
        span
        for span in found
        if not any(at and at < len(text) and is_within_a_word(text, at) for at in span)
    ]


def room_named(words: str, rooms: list[Room], here: Room) -> Room | None:
    """Find the nearest other room whose key, or else whose title, is in these words."""
    keys, said = {each[1].lower() for each in KEY.finditer(words)}, folded(words)
    others = [each for each in rooms if each != here]
    others.sort(key=lambda each: (each.section != here.section, abs(each.position - here.position)))
    by_key = (each for each in others if each.number.lower() in keys)
    titled = ((each, folded(each.title)) for each in others if each.title)
    by_title = (each for each, title in titled if title in said or (said[3:] and said in title))
    return next(by_key, None) or next(by_title, None)
