"""Making a character, and its classes and levels."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from base.prose import literal
from journal.facts import Count, Face, Facts, Group, Number, OfCharacter, Part
from journal.telling import bold
from rules.actions import Action
from rules.words.labels import label


class Score(Part):
    action: Action
    dice: tuple[Face, ...]
    score: Count


class RolledUp(OfCharacter):
    kind = "rolled_up"

    scores: list[Score]


class Swapped(OfCharacter):
    kind = "swapped"

    first: Action
    second: Action


class ClassLevel(Part):
    name: str
    level: Count

    def __str__(self) -> str:
        named = {"name": label(self.name, "class"), "level": self.level}
        return _("%(name)s, level %(level)s") % named if self.level else label(self.name, "class")


class ClassChanged(OfCharacter):
    kind = "class"
    groups = (Group.TREASURE,)
    is_turning_point = True

    callings: list[ClassLevel]
    gained: Number

    def recap(self) -> Iterator[str]:
        now = " / ".join(
            f"{literal(label(each.name, 'class'))} {each.level}" for each in self.callings
        )
        sentence = _("%(who)s takes up the life of an adventurer: %(calling)s.")
        if self.gained > 0:
            sentence = _("%(who)s rises to %(calling)s.")
        elif self.gained < 0:
            sentence = _("%(who)s falls to %(calling)s.")
        yield sentence % {"who": bold(self.who), "calling": now}


class Arrival(OfCharacter):
    callings: list[ClassLevel]

    def recap(self) -> Iterator[str]:
        yield _("%(who)s joins the party.") % {"who": bold(self.who)}


class TypedIn(Arrival):
    kind = "typed_in"
    is_turning_point = True

    gained: Number


class Promoted(OfCharacter):
    kind = "promoted"
    groups = (Group.TREASURE,)
    is_turning_point = True

    is_ally: bool

    def recap(self) -> Iterator[str]:
        if not self.is_ally:
            yield _("%(who)s steps up from the retinue.") % {"who": bold(self.who)}


class HouseClassAdded(Facts):
    kind = "house_class"

    name: str


class HouseClassRemoved(Facts):
    kind = "house_class_removed"

    name: str
