"""A session told in Markdown. It is meant for the group's chat, so even a GM's holds no secret."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Self

from django.db.models import Q, QuerySet
from django.utils.translation import ngettext

from campaigns.journal.entries import Edited, SessionEnded
from campaigns.journal.facts import DECLARED, Facts, OfCharacter, class_of, kinds_where
from campaigns.journal.models import Entry, GameSession
from campaigns.journal.telling import Line, Story, event_link
from scarbook.chronicle.filters import concerning
from scarbook.play.entries.fights import FightEnded
from scarbook.play.entries.rolls import Amended, Reading, Rolled
from sheets.models import Character
from sheets.telling import Party


def tellable(campaign_pk: int) -> QuerySet[Entry]:
    seen = Q(secret=False) | Q(kind__in=kinds_where(lambda each: each.is_told_if_secret))
    entries = Entry.objects.filter(seen, campaign=campaign_pk, undone=False).order_by()
    return entries.only(
        "number", "kind", "facts", "about", "touched", "links", "author", "in_play", "secret"
    )


def lasting(entries: QuerySet[Entry]) -> list[Entry]:
    """Those that matter to the recaps of other sessions, in order."""
    fields = {field for each in DECLARED.values() for field in each.corrected_by}
    tests = {kind: class_of(kind).lasts for kind in kinds_where(lambda e: e.lasts is not None)}
    tests[Edited.kind] = Q(facts__field__in=sorted(fields))
    matters = Q(*(Q(kind=kind) & (test or Q()) for kind, test in tests.items()), _connector=Q.OR)
    return sorted(entries.filter(matters, kind__in=tests), key=lambda entry: entry.number)


def tell(story: Story, entry: Entry, facts: Facts, *, is_heard: bool) -> None:
    story.turn_to(entry.touched, entry.links, is_heard=is_heard)
    facts.tell(story)
    for place, event in enumerate(facts.events):
        story.about = entry.links.get(event_link(place), "")
        event.tell(story)


def killing_blows(characters: Sequence[Character]) -> dict[str, Line | None]:
    """Find, by each one's key, the wound that found no box, which is therefore on no sheet."""
    if not characters:
        return {}
    story = Story()
    for entry in lasting(concerning(tellable(characters[0].campaign_id), *characters)):
        tell(story, entry, entry.public_facts, is_heard=False)
    return {each.key: story.thread(Party).by_key[each.key].killing_blow for each in characters}


def leading_up(entries: QuerySet[Entry]) -> list[Entry]:
    """From before the last fight's end, only what became of the characters still matters."""
    ends = entries.filter(kind=FightEnded.kind).order_by("number")
    calm = ends.values_list("number", flat=True).last() or 0
    personal = kinds_where(lambda each: issubclass(each, OfCharacter))
    older = entries.filter(number__lte=calm, kind__in=personal)
    return [*lasting(older), *lasting(entries.filter(number__gt=calm))]


class Recap:
    def __init__(self, session: GameSession) -> None:
        later = GameSession.objects.filter(campaign=session.campaign_id, first__gt=session.first)
        end = later.values_list("first", flat=True).last()
        entries = tellable(session.campaign_id)
        since = entries.filter(number__gte=session.first)
        self.before = leading_up(entries.filter(number__lt=session.first))
        self.entries = list((since.filter(number__lt=end) if end else since).order_by("number"))
        self.after = lasting(entries.filter(number__gte=end)) if end else []
        amendments = since.filter(kind=Amended.kind).order_by("number")
        self.amended = {entry.about: entry.public_facts for entry in amendments}

    @property
    def players(self) -> list[str]:
        played = (entry for entry in self.entries if entry.in_play and not entry.secret)
        return list(dict.fromkeys(entry.author for entry in played))

    def without_the_week(self) -> Self:
        """What was entered after the session's end then only corrects it. An end that more play
        follows is that of a session merged with this one."""
        ends = [n for n, entry in enumerate(self.entries) if entry.kind == SessionEnded.kind]
        if ends and not any(entry.in_play for entry in self.entries[ends[-1] :]):
            self.after = self.entries[ends[-1] :] + self.after
            self.entries = self.entries[: ends[-1]]
        return self

    def standing_facts(self, entry: Entry) -> Facts:
        return self.amended.get(entry.number, entry.public_facts)

    def story(self) -> Story:
        story = Story()
        for entries, is_heard in ((self.before, False), (self.entries, True), (self.after, False)):
            for entry in entries:
                if entry.kind != Amended.kind:  # which is told in its roll's place
                    tell(story, entry, self.standing_facts(entry), is_heard=is_heard)
        return story

    def tally(self) -> Iterator[str]:
        readings = (self.standing_facts(each) for each in self.entries if each.kind == Rolled.kind)
        rolls = [facts for facts in readings if isinstance(facts, Reading)]
        if rolls:
            counts = Counter[str](facts.outcome for facts in rolls)
            counts["rolls"] = len(rolls)
            yield (
                "\n"
                + ngettext(
                    "%(rolls)d action roll. Clean %(clean)d, Mixed %(mixed)d, Fail %(fail)d.",
                    "%(rolls)d action rolls. Clean %(clean)d, Mixed %(mixed)d, Fail %(fail)d.",
                    len(rolls),
                )
                % counts
            )

    def markdown(self) -> str:
        return "\n".join([*self.story().markdown(), *self.tally()]).strip()
