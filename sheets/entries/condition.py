"""Stress, wounds, traumas and death, and recovering from them."""

from collections.abc import Iterator

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from msgspec import structs

from campaigns.journal.facts import (
    ANY_SECRET,
    EVERYONE,
    Count,
    Event,
    Face,
    Facts,
    Group,
    OfCharacter,
    Part,
    Readers,
)
from campaigns.journal.telling import Line, Story, bold, with_words
from rules.words.labels import label
from rules.wounds import Severity
from sheets.telling import CHARACTER, TRAUMA, WOUND, Account, lines_touched, standing


def tell_scar(story: Story, who: str, words: str = "", *, needs_a_name: bool = False) -> None:
    """Read from the log and not the sheet, so that a cure leaves an old recap as it was."""
    scarred = _("%(who)s is scarred for good.") % {"who": bold(who)}
    line: Line = story.say(lambda: scarred if line.words or not needs_a_name else "", words)
    story.follow_words([story.subject(TRAUMA)], line)


def tell_rescue(story: Story, who: str, sentence: str) -> None:
    """Tell of a rescue, unless they are dead or the wound's own roll was put right since."""
    patient = standing(story)
    if patient.is_in_play and patient.has_critical_wound:
        story.say(sentence % {"who": bold(who)})
    patient.has_critical_wound = False


class RanOut(Event):
    kind = "ran_out"
    readers = EVERYONE

    who: str
    refill: Face

    def tell(self, story: Story) -> None:
        tell_scar(story, self.who)


class Overflow(Event):
    kind = "overflow"
    readers = EVERYONE

    severity: Severity


class Dying(Event):
    kind = "dying"
    readers = EVERYONE

    who: str


class NoBox(Event):
    kind = "no_box"
    readers = EVERYONE

    who: str


class TraumaOffered(Event):
    kind = "trauma_offered"
    readers = EVERYONE

    who: str
    source: str

    def tell(self, story: Story) -> None:
        tell_scar(story, self.who, needs_a_name=True)


class Eased(Event):
    kind = "eased"
    readers = EVERYONE

    who: str
    words: str
    severity: str
    now: Severity | None

    def tell(self, story: Story) -> None:
        if self.severity == Severity.CRITICAL:
            tell_rescue(story, self.who, _("Magic pulls %(who)s back from death."))
        elif self.now is None:
            sentence = _("Magic rids %(who)s of a wound.") % {"who": bold(self.who)}
            story.say(sentence, label(self.words, "hurt"))


class StressMarked(OfCharacter):
    kind = "stress_marked"
    readers = EVERYONE
    groups = (Group.HARM,)

    left: Count


class StressCleared(OfCharacter):
    kind = "stress_cleared"
    readers = EVERYONE
    groups = (Group.HARM,)

    left: Count


class Wounded(OfCharacter, kw_only=True):
    kind = "wounded"
    readers = EVERYONE
    groups = (Group.HARM,)
    is_turning_point = True
    lasts = Q(facts__has_key="then")  # as any has that leaves its character dying, or dead
    corrected_by = (f"{WOUND}.words", f"{WOUND}.cause")

    severity: Severity
    words: str
    """Someone's own, or a key of `rules.words.hurts`."""
    cause: str = ""

    @property
    def is_wound(self) -> bool:
        return True

    @property
    def landed(self) -> Severity | None:
        """None if no box was free."""
        moved = [each for each in self.events if isinstance(each, Overflow | NoBox)]
        return getattr(moved[0], "severity", None) if moved else self.severity

    def tell(self, story: Story) -> None:
        victim, landed = standing(story), self.landed
        sentence = {
            Severity.MINOR: _("%(who)s takes a minor wound."),
            Severity.SERIOUS: _("%(who)s takes a serious wound."),
            Severity.CRITICAL: _("%(who)s takes a critical wound, and lies dying."),
            None: _("%(who)s takes one wound too many."),
        }[landed]
        if not victim.is_in_play:
            sentence = _("%(who)s takes another wound.")
        line = story.say(sentence % {"who": bold(self.who)})
        Account(line, self.words, self.cause).follow(story, lines_touched(story))
        victim.has_critical_wound |= landed is Severity.CRITICAL
        if landed is None and victim.is_in_play:
            victim.is_in_play = False
            victim.killing_blow = Line(label(self.severity, "wound"), label(self.words, "hurt"))
            story.follow_words(story.touched, victim.killing_blow)


class WoundErased(OfCharacter):
    kind = "wound_erased"
    readers = EVERYONE
    groups = (Group.RECOVERY,)
    lasts = Q(facts__severity="critical")

    severity: str
    words: str

    def tell(self, story: Story) -> None:
        if self.severity == Severity.CRITICAL:
            tell_rescue(story, self.who, _("%(who)s is rid of the wound, and out of danger."))
        else:
            sentence = _("%(who)s is rid of a wound.") % {"who": bold(self.who)}
            story.say(sentence, label(self.words, "hurt"))


class FateSet(OfCharacter):
    kind = "fate"
    readers = EVERYONE
    groups = (Group.HARM,)
    is_turning_point = True
    lasts = Q()
    corrected_by = (f"{CHARACTER}.cause",)

    fate: str
    cause: str = ""

    def tell(self, story: Story) -> None:
        character = standing(story)
        character.is_in_play = self.fate == "alive"
        if not character.is_in_play:
            sentence = _("%(who)s retires.") if self.fate == "retired" else _("%(who)s dies.")
        elif character.has_critical_wound:
            sentence = _("%(who)s lives, but lies dying.")
        else:
            sentence = _("%(who)s lives, and goes on.")
        if character.is_in_play:
            character.killing_blow = None
        line = story.say(sentence % {"who": bold(self.who)})
        if self.fate == "dead":
            Account(line, cause=self.cause).follow(story, story.keys(CHARACTER))


class TraumaGained(OfCharacter):
    kind = "trauma"
    readers = EVERYONE
    groups = (Group.HARM,)
    corrected_by = (f"{TRAUMA}.words",)

    source: str
    words: str

    def tell(self, story: Story) -> None:
        tell_scar(story, self.who, self.words)


class TraumaDeclined(OfCharacter):
    kind = "trauma_declined"
    readers = EVERYONE
    groups = (Group.RECOVERY,)


class TraumaRemoved(OfCharacter):
    kind = "trauma_removed"
    readers = EVERYONE
    groups = (Group.HARM,)
    is_turning_point = True

    words: str

    def recap(self) -> Iterator[str]:
        yield with_words(_("%(who)s is freed of a trauma.") % {"who": bold(self.who)}, self.words)


class Treated(OfCharacter):
    kind = "treated"
    readers = EVERYONE
    groups = (Group.RECOVERY,)

    words: str


class Tended(OfCharacter):
    kind = "tended"
    readers = EVERYONE
    groups = (Group.RECOVERY,)
    is_turning_point = True
    lasts = Q()

    words: str

    def tell(self, story: Story) -> None:
        tell_rescue(story, self.who, _("%(who)s is pulled back from death."))


class Healed(OfCharacter):
    kind = "healed"
    readers = EVERYONE
    groups = (Group.RECOVERY,)
    lasts = Q()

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

    @property
    def in_words(self) -> str:
        parts, counts = [], structs.asdict(self)
        if self.stress and self.face:
            parts.append(_("%(stress)d stress cleared (d6: %(face)d)"))
        elif self.stress:
            parts.append(_("%(stress)d stress cleared"))
        if gone := self.gone:
            parts.append(ngettext("%(gone)d minor wound gone", "%(gone)d minor wounds gone", gone))
        if eased := self.eased:
            parts.append(
                ngettext(
                    "%(eased)d serious wound now minor", "%(eased)d serious wounds now minor", eased
                )
            )
        if uses := self.uses:
            parts.append(ngettext("%(uses)d use repaired", "%(uses)d uses repaired", uses))
        if spells := self.spells:
            parts.append(
                ngettext("%(spells)d spell regained", "%(spells)d spells regained", spells)
            )
        return " · ".join(parts) % counts or _("nothing recovered")

    def plus(self, later: "Report") -> "Report":
        counts = ("stress", "gone", "eased", "uses", "spells")
        return Report(self.who, **{e: getattr(self, e) + getattr(later, e) for e in counts})


class NewDay(Facts):
    kind = "new_day"
    moves_on = True
    readers = Readers(despite=ANY_SECRET)
    groups = (Group.RECOVERY,)
    lasts = Q()

    day: Count
    reports: list[Report]
    days: Count = 1

    def tell(self, story: Story) -> None:
        story.head(_("Day %(day)s") % {"day": self.day})
