"""Consequences, and the ways that they end."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from journal.facts import Count, Event, Facts, Group, OfCharacter
from journal.telling import bold, with_words
from play.entries.rolls import SaveRoll
from rules.consequences import Harm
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

    harm: Harm

    @property
    def is_wound(self) -> bool:
        return self.harm is Harm.WOUND

    def recap(self) -> Iterator[str]:
        if self.is_wound:
            yield from super().recap()
        elif self.harm is Harm.STORY and self.words:
            yield with_words(_("It costs %(who)s something.") % {"who": bold(self.who)}, self.words)


class Dented(Event):
    kind = "dented"

    left: Count


class AmmunitionLost(Event):
    kind = "ammunition"

    what: str
    left: Count
