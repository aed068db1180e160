"""Stress, wounds, traumas and death, and recovering from them."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from journal.facts import Count, Event, Face, Facts, Group, OfCharacter, Part
from journal.telling import bold, with_words
from rules.wounds import Severity


class RanOut(Event):
    kind = "ran_out"

    who: str
    refill: Face


class Overflow(Event):
    kind = "overflow"

    severity: Severity


class Dying(Event):
    kind = "dying"

    who: str


class NoBox(Event):
    kind = "no_box"

    who: str


class TraumaOffered(Event):
    kind = "trauma_offered"

    who: str
    source: str


class Eased(Event):
    kind = "eased"

    who: str
    words: str
    severity: str
    now: Severity | None


class StressMarked(OfCharacter):
    kind = "stress_marked"
    groups = (Group.HARM,)

    left: Count


class StressCleared(OfCharacter):
    kind = "stress_cleared"
    groups = (Group.HARM,)

    left: Count


class Wounded(OfCharacter):
    kind = "wounded"
    groups = (Group.HARM,)
    is_turning_point = True

    severity: Severity
    words: str

    @property
    def is_wound(self) -> bool:
        return True

    @property
    def landed(self) -> Severity | None:
        """None if no box was free."""
        moved = [each for each in self.events if isinstance(each, Overflow | NoBox)]
        return getattr(moved[0], "severity", None) if moved else self.severity

    def recap(self) -> Iterator[str]:
        sentence = {
            Severity.MINOR: _("%(who)s takes a minor wound."),
            Severity.SERIOUS: _("%(who)s takes a serious wound."),
            Severity.CRITICAL: _("%(who)s takes a critical wound, and lies dying."),
            None: _("%(who)s takes one wound too many."),
        }[self.landed]
        yield with_words(sentence % {"who": bold(self.who)}, self.words)


class WoundErased(OfCharacter):
    kind = "wound_erased"
    groups = (Group.RECOVERY,)

    severity: str
    words: str


class FateSet(OfCharacter):
    kind = "fate"
    groups = (Group.HARM,)
    is_turning_point = True

    fate: str

    def recap(self) -> Iterator[str]:
        told = {"dead": _("%(who)s dies."), "retired": _("%(who)s retires.")}
        yield told.get(self.fate, _("%(who)s lives, and goes on.")) % {"who": bold(self.who)}


class TraumaGained(OfCharacter):
    kind = "trauma"
    groups = (Group.HARM,)

    source: str
    words: str


class TraumaDeclined(OfCharacter):
    kind = "trauma_declined"
    groups = (Group.RECOVERY,)


class TraumaRemoved(OfCharacter):
    kind = "trauma_removed"
    groups = (Group.HARM,)
    is_turning_point = True

    words: str

    def recap(self) -> Iterator[str]:
        yield with_words(_("%(who)s is freed of a trauma.") % {"who": bold(self.who)}, self.words)


class Treated(OfCharacter):
    kind = "treated"
    groups = (Group.RECOVERY,)
    is_act = True

    words: str


class Tended(OfCharacter):
    kind = "tended"
    groups = (Group.RECOVERY,)
    is_act = True
    is_turning_point = True

    words: str

    def recap(self) -> Iterator[str]:
        yield _("%(who)s is pulled back from death.") % {"who": bold(self.who)}


class Healed(OfCharacter):
    kind = "healed"
    groups = (Group.RECOVERY,)
    is_act = True

    steps: Count


class Report(Part):
    who: str
    face: Face | None = None
    stress: Count = 0
    gone: Count = 0
    eased: Count = 0
    uses: Count = 0
    spells: Count = 0

    @property
    def is_empty(self) -> bool:
        return self == Report(self.who)


class NewDay(Facts):
    kind = "new_day"
    groups = (Group.RECOVERY,)

    day: Count
    reports: list[Report]
