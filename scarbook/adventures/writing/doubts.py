"""What looks wrong in a document that is being typed. None of it stops a save but a length."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from rules import notation
from scarbook.adventures.writing.document import Block
from scarbook.adventures.writing.revising import Change, Revision, has_a_table, is_dice, too_long

MOST_FACES = 1000
BOLD_KEY = re.compile(r"^\*\*[A-Z]?\d{1,4}[a-z]?(?:[.:)]|\*\*)", re.MULTILINE)


class Doubt(NamedTuple):
    words: str
    line: int | None = None


def doubts_about(revision: Revision) -> Iterator[Doubt]:
    blocks = [*(each.typed for each in revision.changes), *(e.block for e in revision.outside())]
    keys = Counter((each.section, each.number) for each in blocks)
    for change in revision.changes:
        block = change.typed
        if problem := too_long(block):
            yield Doubt(problem, block.line)
        if block.number and keys[block.section, block.number] > 1:
            message = _("“%(room)s” shares its key with another room.")
            yield Doubt(message % {"room": block}, block.line)
        if not block.number and len(BOLD_KEY.findall(block.text)) > 2:
            message = _(
                "“%(room)s” seems to hold several rooms. Begin each with a line such as “## 7.”, "
                "or paste the text under Import a module."
            )
            yield Doubt(message % {"room": block}, block.line)
        for words in about_its_table(change):
            yield Doubt(words, block.line)
    for item in revision.removed:
        yield Doubt(_("Saving removes “%(room)s”.") % {"room": item.block})
    for item in revision.spared:
        message = _(
            "“%(room)s” has been played or changed, so saving keeps it. "
            "To remove it, open it under Play and choose Edit."
        )
        yield Doubt(message % {"room": item.block})


def about_its_table(change: Change) -> Iterator[str]:
    block: Block = change.typed
    die, rows = block.numbered_lines()
    die = die or (change.item.table.die if change.item and change.item.table else "")
    names = {"table": block, "die": die}
    if not (die and rows):
        return
    if not is_dice(die):
        yield _("In “%(table)s”, “%(die)s” cannot be rolled.") % names
        return
    faces = faces_of(die) if has_a_table(change) else None
    if not faces:
        return
    if beyond := [row for row in rows if not {row["low"], row["high"]} <= faces]:
        message = _("In “%(table)s”, row %(row)s is beyond its %(die)s.")
        yield message % (names | {"row": beyond[0]["high"]})
    lows, highs = sorted(row["low"] for row in rows), sorted(row["high"] for row in rows)
    counts = {face: bisect_right(lows, face) - bisect_left(highs, face) for face in faces}
    if lacking := sorted(face for face, count in counts.items() if not count):
        yield _("In “%(table)s”, no row is for %(face)s.") % (names | {"face": lacking[0]})
    if twice := sorted(face for face, count in counts.items() if count > 1):
        yield _("In “%(table)s”, two rows are for %(face)s.") % (names | {"face": twice[0]})


def faces_of(die: str) -> set[int]:
    """Return what the dice can show, or nothing if that is not a short, plain run of numbers."""
    if die.lower() in ("d66", "1d66"):
        return {10 * tens + units for tens in range(1, 7) for units in range(1, 7)}
    terms = notation.parse(die)[0]
    least = sum((term.kept if term.sides else term.count) * term.factor for term in terms)
    is_plain = all(term.factor == 1 or not term.sides for term in terms)
    faces = range(least, notation.highest(terms) + 1)
    return set(faces) if is_plain and len(faces) <= MOST_FACES else set()
