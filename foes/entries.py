"""The kinds of entry about foes."""

from base.prose import literal
from journal.facts import Count, Event, Face, Facts, Group, Part
from journal.telling import times


class Listed(Part):
    name: str
    count: Count

    def __str__(self) -> str:
        return times(self.name, self.count)


def named(foes: list[Listed]) -> str:
    return ", ".join(times(literal(foe.name), foe.count) for foe in foes)


class FoesAppear(Facts):
    kind = "foes_appear"
    groups = (Group.FIGHTS,)

    foes: list[Listed]


class FoesPrepared(Facts):
    kind = "foes_prepared"

    foes: list[Listed]


class FoeHidden(Facts):
    kind = "foe_hidden"

    name: str
    hidden: bool


class FoeRemoved(Facts):
    kind = "foe_removed"

    name: str


class EncounterAdded(Facts):
    kind = "encounter_added"

    name: str


class HitsAdjusted(Facts):
    kind = "hits_adjusted"
    groups = (Group.FIGHTS,)

    foe: str
    more: bool


class FoePut(Facts):
    kind = "foe_put"
    groups = (Group.FIGHTS,)

    foe: str
    down: bool


class Soaked(Facts):
    kind = "soaked"
    groups = (Group.FIGHTS,)

    foe: str
    defence: str = ""


class GotPast(Facts):
    kind = "got_past"
    groups = (Group.FIGHTS,)

    foe: str


class MoraleChecked(Facts):
    kind = "morale"
    groups = (Group.ROLLS, Group.FIGHTS)

    foe: str
    holds: bool
    faces: list[Face] = []
    morale: Count | None = None
    assumed: bool = False


class ReactionRolled(Facts):
    kind = "reaction"
    groups = (Group.ROLLS,)

    faces: tuple[Face, ...]
    reaction: str


class FoeDown(Event):
    kind = "foe_down"

    foe: str
