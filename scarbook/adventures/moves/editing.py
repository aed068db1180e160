"""Putting right how a book was cut into rooms, or writing one from nothing."""

import re
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from campaigns.journal.moves import Move
from campaigns.limits import check_room
from campaigns.refusals import NotOnOffer, Refusal
from scarbook.adventures.entries import RoomsChanged
from scarbook.adventures.models import MOST_ROOMS, MOST_TABLES, STEP, Adventure, RollTable, Room

HEADING = re.compile(
    r"(?!\d+ (?-i:[a-z]))"  # "6 skeletons" counts them
    r"(?:(?:room|area|stanza) )?#?(?P<key>[A-Z]{0,2}\d{1,4}[a-z]?)\b[.:) –—-]*"
    r"(?:(?P<title>[^\n.:]{1,60})(?:[.:\n]|$))?",
    re.IGNORECASE,
)


def following(room: Room) -> QuerySet[Room]:
    is_later = Q(position__gt=room.position) | Q(position=room.position, pk__gt=room.pk)
    return Room.objects.filter(is_later, adventure=room.adventure_id)


def insert(move: Move, after: Room, **values: str) -> Room:
    adventure, section = after.adventure, after.section
    check_room(adventure.rooms, most=MOST_ROOMS)
    low, later = after.position, following(after).only("position", "adventure", "campaign")
    first = later.first()
    position = last = max(low + 1, (low + first.position) // 2) if first else low + STEP
    pushed = []
    for each in later.iterator(100):  # the gap may be used up
        if each.position > last:
            break
        pushed.append((each, {"position": (last := last + 1)}))
    move.update_all(pushed)
    room = move.create(Room, adventure=adventure, position=position, section=section, **values)
    move.link(room)
    return room


def add(move: Move, after: Room) -> None:
    """It takes the next number, if that is free."""
    last = after.number
    number = str(int(last) + 1) if last.isdecimal() and len(last) < 9 else ""
    is_taken = after.adventure.rooms.filter(number=number, section=after.section)
    room = insert(move, after, number="" if is_taken.exists() else number)
    move.jot(RoomsChanged(str(room), "added"))


def heading_of(text: str) -> tuple[str, str]:
    """The key and title that it begins with."""
    found = HEADING.match(text)
    return (found["key"], (found["title"] or "").strip()) if found else ("", "")


def split(move: Move, room: Room, paragraph: int) -> None:
    """The new room begins with that paragraph, which may give it a key and a title."""
    if not 0 < paragraph < len(room.paragraphs):
        raise NotOnOffer
    at = room.paragraphs[paragraph][0]
    kept, rest = room.text[:at].rstrip(), room.text[at:]
    key, title = heading_of(rest)
    new = insert(move, room, number=key, title=title, text=rest)
    carry_hauls(move, room, new, rest, at)
    move.update(room, text=kept)
    move.jot(RoomsChanged(str(room), "split"))


def join(move: Move, room: Room, later: Room) -> None:
    """No word is lost: the later one's section, key and title become paragraphs."""
    has_heading = heading_of(later.text) == (later.number, later.title)
    section = "" if later.section in (room.section, later.title) else later.section
    heading = "" if has_heading else ". ".join(filter(None, [later.number, later.title]))
    text = "\n\n".join(filter(None, [room.text, section, heading, later.text]))
    notes = "\n".join(filter(None, [room.notes, later.notes]))
    for name, value in {"text": text, "notes": notes}.items():
        if len(value) > (limit := getattr(Room._meta.get_field(name), "max_length", 0)):
            message = _("Together they would be longer than %(limit)d characters.")
            raise Refusal(message % {"limit": limit})
    for haul in later.hauls.all():
        move.update(haul, room_id=room.pk, nth=haul.nth + room.text.count(haul.words))
    for rows in (later.visits.all(), later.pictures.all()):
        move.update_all([(each, {"room_id": room.pk}) for each in rows])
    move.update(room, text=text, notes=notes)
    move.delete(later)
    move.jot(RoomsChanged(str(room), "joined"))


def carry_hauls(move: Move, room: Room, new: Room, rest: str, at: int) -> None:
    for haul in room.hauls.all():
        nth = haul.nth - room.text.count(haul.words, 0, at)
        if nth >= 0 and haul.words in rest:
            move.update(haul, room_id=new.pk, nth=nth)


def remove(move: Move, row: Room | RollTable) -> None:
    move.record(RoomsChanged(str(row), "removed"))
    move.delete(row)


def remove_room(move: Move, room: Room) -> None:
    """A map stands beside every room, so it stays, whichever it was added to."""
    if not (other := room.adventure.rooms.exclude(pk=room.pk).first()):
        raise Refusal(_("This is its only room. Remove the adventure instead."))
    for picture in room.pictures.filter(is_map=True):
        move.update(picture, room_id=other.pk)
    remove(move, room)


def write_table(move: Move, adventure: Adventure, table: RollTable | None, **values: Any) -> None:
    if table:
        move.update(table, **values)
    else:
        check_room(adventure.tables, most=MOST_TABLES)
        table = move.create(RollTable, adventure=adventure, **values)
    if move.has_changed:
        move.jot(RoomsChanged(str(table), "written"))
