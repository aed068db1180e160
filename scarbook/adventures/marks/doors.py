"""Other rooms' keys."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from scarbook.adventures.marks.base import Mark
from scarbook.adventures.models import Room
from scarbook.adventures.reading.prose.phrases import pattern

KEY = pattern(
    r"(?<![\w.,/+-])#?((?:[a-z]{1,2}-?)?\d{1,4}(?:[.-]\d{1,3})?[a-z]?|(?-i:[A-Z]))(?![\w'’%]|,\d)"
)
INTRODUCED = pattern(
    r"(?:\b(?:rooms?|areas?|locations?|chambers?|caves?|hex|see|stanz[ae]|sal[ae]|aree|zon[ae]|"
    r"camera|vedi|n\.)|→|->) ?\Z"
)
LEADS_TO = pattern(r"\b(?:to|from|in|into|alla|nella|dalla|verso) \Z")
AND = pattern(r",? (?:(?:and|or|to|e|o|&) )?")
STANDS_ALONE = pattern(r" ?(?:[.,;)]|$)")


@dataclass(frozen=True)
class Door(Mark):
    kind = "door"

    room: int


def doors_in(text: str, rooms: Sequence[Room], here: Room | None) -> Iterator[Door]:
    """Each level may have a room 1. The one in this section counts, or else the nearest."""
    position, section = (here.position, here.section) if here else (0, "")
    nearest_last = sorted(rooms, key=lambda r: (r.section == section, -abs(r.position - position)))
    by_key = {each.number.lower(): each for each in nearest_last}
    listed_to = None
    for found in KEY.finditer(text):
        key, (start, end) = found[1].lower(), found.span()
        if not (room := by_key.get(key)):
            continue
        before = text[max(0, start - 12) : start]
        titles = (f"{gap}{room.title}".lower() for gap in (". ", ": ", " ", " – ") if room.title)
        title = next((t for t in titles if text[end : end + len(t)].lower() == t), "")
        is_coded = key[0].isalpha() and not key.isalpha() and not found[1].startswith("d")
        if (
            found[0].startswith("#")
            or INTRODUCED.search(before)
            or (title and not title[1].isalpha())
            or is_coded
            or (LEADS_TO.search(before) and STANDS_ALONE.match(text, end))
            or (listed_to and AND.fullmatch(text, listed_to, start) and not key.isalpha())
        ):
            listed_to = end
            if room != here:
                yield Door(start, end + len(title), room.pk)
