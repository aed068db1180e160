"""A session told in Markdown. It is meant for the group's chat, so even a GM's holds no secret."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from msgspec import structs

from foes.entries import FoesAppear, named
from journal.entries import Edited
from journal.facts import Facts
from journal.models import Entry
from journal.telling import bold, with_words
from play.entries.fights import FightEnded
from play.entries.rolls import Amended, Reading, Rolled
from sheets.entries.condition import NewDay, RanOut, TraumaGained, TraumaOffered, Wounded
from sheets.models import Trauma, Wound

DAY = "\n### "


def keys(entry: Entry, model: type[Wound] | type[Trauma]) -> list[str]:
    return [model(pk=pk).key for pk in entry.touched_pks(model)]


def scars(entry: Entry, later_words: dict[str, str]) -> Iterator[str]:
    """Read from the log and not the sheet, so that a cure leaves an old recap as it was."""
    told = [entry.public_facts, *entry.public_facts.events]
    gains = [each for each in told if isinstance(each, TraumaGained | RanOut | TraumaOffered)]
    for gain, key in zip(gains, keys(entry, Trauma), strict=False):
        words = later_words.get(key, gain.words if isinstance(gain, TraumaGained) else "")
        if words or not isinstance(gain, TraumaOffered):
            yield with_words(_("%(who)s is scarred for good.") % {"who": bold(gain.who)}, words)


class Recap:
    def __init__(self, entries: QuerySet[Entry]) -> None:
        standing = entries.filter(secret=False, undone=False).order_by("number")
        self.entries = list(
            standing.only(
                "campaign", "number", "kind", "facts", "about", "touched", "author", "in_play"
            )
        )
        self.amended = {
            entry.about: entry.public_facts for entry in self.entries if entry.kind == "amended"
        }

    @property
    def players(self) -> list[str]:
        return list(dict.fromkeys(entry.author for entry in self.entries if entry.in_play))

    def later_words(self) -> dict[str, str]:
        """By the row's key. Wounds and traumas are often named afterwards, even a week later."""
        first = self.entries[0]
        edits = Entry.objects.filter(
            campaign=first.campaign_id,
            number__gt=first.number,
            kind="edit",
            secret=False,
            undone=False,
            facts__field__in=["sheets.wound.words", "sheets.trauma.words"],
        )
        return {
            key: str(facts.new)
            for entry in edits.order_by("number").only("kind", "touched", "facts")
            if isinstance(facts := entry.public_facts, Edited)
            for key in entry.touched
        }

    def standing_facts(self, entry: Entry) -> Facts:
        return self.amended.get(entry.number, entry.public_facts)

    def story(self) -> Iterator[str]:
        words, indent = self.later_words(), ""
        for entry in self.entries:
            facts = self.standing_facts(entry)
            described = [words[key] for key in keys(entry, Wound) if key in words]
            if described and isinstance(facts, Wounded):
                facts = structs.replace(facts, words=described[0])
            if isinstance(facts, NewDay):
                indent = ""
                yield DAY + _("Day %(day)s") % {"day": facts.day} + "\n"
            elif isinstance(facts, FoesAppear):
                told = _("More come: %(foes)s.") if indent else _("**A fight** with %(foes)s.")
                yield f"{indent}- " + told % {"foes": named(facts.foes)}
                indent = "  "
            elif entry.kind != Amended.kind:  # which is told in its roll's place
                yield from (f"{indent}- {sentence}" for sentence in facts.recap())
                indent = "" if isinstance(facts, FightEnded) else indent
            yield from (f"{indent}- {sentence}" for sentence in scars(entry, words))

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
        told = list(self.story()) if self.entries else []
        # A day on which nothing happened needs no heading.
        lines = [
            line
            for line, after in pairwise([*told, DAY])
            if not (DAY in line[:5] and DAY in after[:5])
        ]
        return "\n".join([*lines, *self.tally()]).strip()
