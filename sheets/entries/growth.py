"""Making a character, and its classes and levels."""

from django.db.models import Q
from django.utils.translation import gettext as _

from campaigns.common.bidi import isolated
from campaigns.common.prose import literal
from campaigns.journal.facts import (
    EVERYONE,
    Count,
    Face,
    Facts,
    Group,
    Number,
    OfCharacter,
    Part,
)
from campaigns.journal.telling import Story, bold
from rules.actions import Action
from rules.words.labels import label
from sheets.telling import NO_CLASS, Levels, standing


class Score(Part):
    action: Action
    dice: tuple[Face, ...]
    score: Count


class RolledUp(OfCharacter):
    kind = "rolled_up"
    readers = EVERYONE
    lasts = Q()

    scores: list[Score]

    def tell(self, story: Story) -> None:
        standing(story).levels = NO_CLASS


class Described(OfCharacter):
    """What was rolled for a character's look and former trade. One that was not rolled is empty."""

    kind = "described"
    readers = EVERYONE

    look: str
    trade: str


class Swapped(OfCharacter):
    kind = "swapped"
    readers = EVERYONE

    first: Action
    second: Action


class ClassLevel(Part):
    name: str
    level: Count

    def __str__(self) -> str:
        named = {"name": isolated(label(self.name, "class")), "level": self.level}
        return _("%(name)s, level %(level)s") % named if self.level else label(self.name, "class")


def levels_of(callings: list[ClassLevel]) -> Levels:
    return tuple(each.name for each in callings if each.level), sum(each.level for each in callings)


class ClassChanged(OfCharacter):
    kind = "class"
    readers = EVERYONE
    groups = (Group.TREASURE,)
    is_turning_point = True
    lasts = Q()

    callings: list[ClassLevel]
    gained: Number

    def sentence(self, before: Levels | None) -> str:
        classes, level = now = levels_of(self.callings)
        if before == now:
            return ""
        if before == NO_CLASS:
            return _("%(who)s takes up the life of an adventurer: %(calling)s.")
        if before is None or before[0] != classes:
            return _("%(who)s is now %(calling)s.")
        if level > before[1]:
            return _("%(who)s rises to %(calling)s.")
        return _("%(who)s falls to %(calling)s.")

    def tell(self, story: Story) -> None:
        """A session's changes are told as one, from where the character began it."""
        character, (classes, level) = standing(story), levels_of(self.callings)
        if not story.is_heard:
            character.levels = classes, level
            return
        if self.gained and character.levels is None and self.kind not in character.lines:
            character.levels = classes, level - self.gained
        if character.levels == NO_CLASS and 0 < self.gained < level:
            character.lines.pop(self.kind, None)  # how it began stays told
            character.levels = classes, level - self.gained
        calling = " / ".join(
            f"{literal(label(each.name, 'class'))} {each.level or ''}".strip()
            for each in self.callings
        )
        told = self.sentence(character.levels) % {"who": bold(self.who), "calling": calling}
        character.retell(self.kind, story.say(told))


class Arrival(OfCharacter):
    readers = EVERYONE
    lasts = Q()

    callings: list[ClassLevel]

    def tell(self, story: Story) -> None:
        standing(story).levels = levels_of(self.callings)
        story.say(_("%(who)s joins the party.") % {"who": bold(self.who)})


class TypedIn(Arrival):
    kind = "typed_in"
    is_turning_point = True

    gained: Number


class Promoted(OfCharacter):
    kind = "promoted"
    readers = EVERYONE
    groups = (Group.TREASURE,)
    is_turning_point = True

    is_ally: bool

    def tell(self, story: Story) -> None:
        sentence = "" if self.is_ally else _("%(who)s steps up from the retinue.")
        standing(story).retell(self.kind, story.say(sentence % {"who": bold(self.who)}))


class HouseClassAdded(Facts):
    kind = "house_class"
    readers = EVERYONE

    name: str


class HouseClassRemoved(Facts):
    kind = "house_class_removed"
    readers = EVERYONE

    name: str
