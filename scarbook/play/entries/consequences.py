"""Consequences, and the ways that they end."""

from django.utils.translation import gettext as _

from campaigns.journal.facts import Count, Event, Facts, Group, OfCharacter
from campaigns.journal.telling import Story, bold
from rules.consequences import Harm
from scarbook.play.entries.rolls import SaveRoll
from sheets.entries.condition import Wounded


class Dealt(Facts):
    kind = "dealt"
    groups = (Group.HARM,)

    names: list[str]
    harm: str
    severity: str
    words: str
    hard: bool
    save_with: str
    armour_applies: bool
    effective: bool
    foe: str | None = None


class Resisted(SaveRoll):
    kind = "resisted"
    groups = (Group.ROLLS, Group.HARM)

    save: str
    stress_before: Count | None = None
    """Only when it ran out, so that a correction can give back exactly what it took."""


class Absorbed(OfCharacter):
    kind = "absorbed"
    groups = (Group.HARM,)

    what: str
    left: Count | None


class Waived(OfCharacter):
    kind = "waived"
    groups = (Group.HARM,)


class Taken(Wounded):
    kind = "taken"
    corrected_by = ("play.consequence.words",)

    harm: Harm

    @property
    def is_wound(self) -> bool:
        return self.harm is Harm.WOUND

    def tell(self, story: Story) -> None:
        if self.is_wound:
            super().tell(story)
        elif self.harm is Harm.STORY:
            cost = _("It costs %(who)s something.") % {"who": bold(self.who)}
            line = story.say(lambda: cost if line.words else "", self.words)
            story.follow_words(story.touched, line)


class Dented(Event):
    kind = "dented"

    left: Count


class AmmunitionLost(Event):
    kind = "ammunition"

    what: str
    left: Count
