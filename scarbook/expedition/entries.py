"""Turns, light, provisions, things that are used, and retainers."""

from django.utils.translation import gettext as _

from campaigns.journal.entries import Edited
from campaigns.journal.facts import Count, Event, Face, Facts, Group, OfCharacter
from campaigns.journal.telling import Story, bold
from sheets.telling import CHARACTER


class TurnsPassed(Facts):
    kind = "turn"

    turn: Count
    passed: Count = 1
    rested: bool = False


class Guttering(Event):
    kind = "guttering"

    who: str
    light: str


class Darkness(Event):
    kind = "darkness"


class RestDue(Event):
    kind = "rest_due"


class NoWanderer(Event):
    kind = "no_wanderer"


class WandererComes(Event):
    kind = "wanderer"

    words: str
    feet: Count
    party_surprised: bool
    foes_surprised: bool


class WandererLetGo(Facts):
    kind = "wanderer_let_go"

    words: str


class WanderingSet(Facts):
    kind = "wandering_set"

    chance: Count
    interval: Count


class ReminderSet(Facts):
    kind = "reminder_set"

    words: str
    left: Count


class ReminderRemoved(Facts):
    kind = "reminder_removed"

    words: str


class ReminderDue(Event):
    kind = "reminder_due"

    words: str


class Lit(OfCharacter):
    kind = "lit"

    light: str
    fuel: str
    left: Count


class Fed(Event):
    kind = "fed"

    eaten: Count
    left: Count


class WentHungry(Event):
    kind = "hungry"

    names: list[str]
    days: Count


class WagesPaid(Event):
    kind = "wages"

    who: str
    retainer: str
    paid: Count
    unpaid: Count


class ItemUsed(OfCharacter):
    kind = "item_used"
    is_act = True

    what: str
    supply: str
    left: Count | None
    charged: bool = False
    spell: str = ""
    foe: str | None = None


class Hired(OfCharacter):
    kind = "hired"
    corrected_by = ("sheets.character.name",)

    retainer: str
    wage: Count
    loyalty: Count

    def tell(self, story: Story) -> None:
        """A retainer comes with a rolled name, which the table often changes."""
        names = {"who": bold(self.who), "retainer": bold(self.retainer)}

        def rename(edit: Edited) -> None:
            if edit.field in self.corrected_by:
                names["retainer"] = bold(str(edit.new))

        story.say(lambda: _("%(who)s hires %(retainer)s.") % names)
        story.follow(story.keys(CHARACTER)[:1], rename)


class LoyaltyChecked(OfCharacter):
    kind = "loyalty"
    groups = (Group.ROLLS,)

    faces: tuple[Face, ...]
    loyalty: Count

    @property
    def holds(self) -> bool:
        return sum(self.faces) <= self.loyalty
