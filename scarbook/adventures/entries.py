"""The kinds of entry about adventures."""

from collections.abc import Iterator
from typing import Literal

from django.utils.translation import gettext as _

from campaigns.journal.facts import Count, Face, Facts, Group, Number
from campaigns.journal.telling import bold
from rules.notation import Die


class Shelved(Facts):
    kind = "adventure_added"

    title: str
    rooms: Count


class AdventureRemoved(Facts):
    kind = "adventure_removed"

    title: str


class RoomsChanged(Facts):
    kind = "rooms_changed"

    what: str
    how: Literal["added", "split", "joined", "removed", "written"]


class RoomEntered(Facts):
    kind = "room_entered"
    discloses = True

    title: str

    @property
    def whereabouts(self) -> str:
        return self.title

    def recap(self) -> Iterator[str]:
        if self.title:
            yield _("The party enters %(room)s.") % {"room": bold(self.title)}


class PassageShown(Facts):
    kind = "passage_shown"
    discloses = True
    is_for_everyone = True

    text: str


class PassagePutAway(Facts):
    kind = "passage_put_away"


class ChanceRolled(Facts):
    kind = "chance_rolled"
    groups = (Group.ROLLS,)

    most: Face
    sides: Face
    face: Face

    @property
    def comes_up(self) -> bool:
        return self.face <= self.most


class TableRolled(Facts):
    kind = "table_rolled"
    groups = (Group.ROLLS,)

    title: str
    dice: tuple[Die, ...]
    total: Number
    text: str
    """Empty if the table has no row for that."""
