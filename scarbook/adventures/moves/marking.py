"""A GM says what some words of a room are."""

from collections.abc import Mapping
from typing import Any

from django.utils.text import Truncator

from campaigns.journal.moves import Move
from campaigns.limits import check_room
from scarbook.adventures.anchors import Span, overlap
from scarbook.adventures.entries import WordsMarked
from scarbook.adventures.marks.base import Mark
from scarbook.adventures.models import MOST_MARKINGS, Kind, Marking, Room


def mark(move: Move, room: Room, span: Span, kind: str, **values: Any) -> Marking:
    """Store it in the place of what was said of those words. A dismissal only covers that."""
    text, rows = room.plain, list(room.markings.all())
    spans = [each.span_in(text) for each in rows]
    if kind != Kind.NOTHING:
        move.delete_all([e for e, at in zip(rows, spans, strict=True) if at and overlap(at, span)])
    if len(rows) >= MOST_MARKINGS:  # until now they waited for an undo to bring their words back
        move.delete_all([each for each, at in zip(rows, spans, strict=True) if not at])
    check_room(room.markings, most=MOST_MARKINGS)
    return move.create(Marking, room=room, kind=kind, **Marking.at(text, span), **values)


def correct(move: Move, room: Room, found: Mark, changes: Mapping[str, str]) -> None:
    """Vouch for a mark, and keep what was changed in its tray."""
    given = {**found.given, **changes}
    if found.marking:
        move.update(
            room.markings.get(pk=found.marking), given=given, **Marking.at(room.plain, found.span)
        )
    else:
        mark(move, room, found.span, found.kind, given=given)


def forget(move: Move, row: Marking) -> None:
    tell(move, row.room, row.words, "restored")
    move.delete(row)


def tell(move: Move, room: Room, words: str, how: Any) -> None:
    """A new mark opens its tray, which news of it would cover."""
    facts = WordsMarked(Truncator(words).chars(80), str(room), room.adventure.title, how)
    (move.jot if how == "marked" else move.record)(facts)
