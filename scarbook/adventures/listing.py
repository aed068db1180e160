"""The list of an adventure's rooms: a page of it at a time, since each is read for its foes."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from django.utils.translation import pgettext_lazy

from campaigns.common.search import Query
from campaigns.journal.kept import kept_for_each
from campaigns.models import Campaign, Member
from foes import describing
from foes.models import MOST_HIT_DICE, MOST_IN_A_GROUP, Foe
from foes.moves import roster
from rules import notation, peril
from rules.forecast import Band, Verdict
from scarbook.adventures.marks import Book
from scarbook.adventures.marks.foes import Foes
from scarbook.adventures.models import Adventure, Marking, Room, Visit
from scarbook.adventures.reading.prose.foes import Mention, Source
from scarbook.forecast.foretelling import as_band, can_fight
from scarbook.play.party import living, load_lines

PAGE = 50
VERDICTS = {
    Verdict.EASY: pgettext_lazy("a fight", "Easy"),
    Verdict.COSTLY: pgettext_lazy("a fight", "Costly"),
    Verdict.DANGEROUS: pgettext_lazy("a fight", "Dangerous"),
    Verdict.DEADLY: pgettext_lazy("a fight", "Deadly"),
}


@dataclass(frozen=True)
class Line:
    room: Room
    is_visited: bool
    cast: str
    verdict: Verdict | None
    excerpt: str

    @property
    def peril(self) -> str:
        return str(VERDICTS[self.verdict]) if self.verdict else ""


def described(mention: Mention) -> dict[str, Any]:
    """As a foe's fields."""
    if mention.own:
        return roster.copy_of(mention.own)
    if mention.monster:
        return describing.shipped(mention.monster)
    if not (block := mention.block):
        return describing.numbers(None) | {"name": mention.name[:80]}
    dice = min(mention.hit_dice or 1, MOST_HIT_DICE)
    printed = {"hd_modifier": block.hd_modifier, "specials": block.specials}
    named = {"name": (block.name or mention.name)[:80]}
    return roster.suggested(dice, block.save_as) | printed | named | describing.stated(block)


def band_of(mention: Mention, campaign: Campaign) -> Band:
    """Where dice give their number, it is the mean."""
    fields = described(mention)
    fields = roster.suggested_armour(fields["armour_class"], campaign) | fields
    count = min(max(1, round(notation.mean_of(mention.count))), MOST_IN_A_GROUP)
    return as_band(Foe(**fields | {"count": count}), campaign)


@kept_for_each
def foes_of(
    campaign: Campaign, rooms: list[int], adventure: int
) -> dict[int, tuple[str, list[Band]]]:
    """Read each room's foes: in words, and as the rules weigh them."""
    book = Book(campaign.pk, adventure)
    keyed = {each.pk: each for each in book.rooms if each.number}
    markings = defaultdict(list)
    for row in Marking.objects.filter(room__in=rooms):
        markings[row.room_id].append(row)

    def mentions(room: Room) -> list[Mention]:
        if not markings[room.pk]:
            return book.foes(room.plain, room)
        marks = book.marks_of(room, markings[room.pk])
        return [each.mention for each in marks if isinstance(each, Foes)]

    found = {pk: mentions(keyed[pk]) if pk in keyed else [] for pk in rooms}
    return {
        pk: (
            ", ".join(map(listed, foes)),
            [band_of(each, campaign) for each in foes if is_rated(each)],
        )
        for pk, foes in found.items()
    }


def listed(mention: Mention) -> str:
    return f"{mention.count} {mention.name}".removeprefix("1 ") + "?" * mention.is_guess


def is_rated(mention: Mention) -> bool:
    return not mention.is_guess and mention.source != Source.NONE


class Listing:
    def __init__(self, member: Member, adventure: Adventure, typed: str) -> None:
        self.member, self.query = member, Query(typed)
        self.key = typed.strip().casefold()
        self.book = Book(adventure.campaign_id, adventure.pk)
        visits = Visit.visible_to(member).filter(room__adventure=adventure)
        self.visited = set(visits.values_list("room", flat=True))
        load_lines(party := living(member), ["wounds"])
        self.levels = [each.level for each in party if can_fight(each)]

    def is_asked_for(self, room: Room) -> bool:
        return bool(self.key) and room.number.casefold() == self.key

    def found(self) -> Iterator[Room]:
        """Those with the key that was typed come first."""
        for room in sorted(self.book.rooms, key=lambda each: not self.is_asked_for(each)):
            words = f"{room.number} {room.title} {room.section} {room.plain} {room.notes}"
            if not self.query.terms or self.query.finds(words):
                yield room

    def page(self, start: int) -> tuple[list[Line], bool]:
        """Its lines, and whether there are more."""
        rooms = list(islice(self.found(), start, start + PAGE + 1))
        foes = foes_of(self.member.campaign, rooms[:PAGE], self.book.adventure)
        return [self.line(room, *foes[room.pk]) for room in rooms[:PAGE]], len(rooms) > PAGE

    def line(self, room: Room, cast: str, bands: list[Band]) -> Line:
        verdict = peril.at_a_glance(self.levels, bands) if bands and self.levels else None
        excerpt = self.query.excerpt(f"{room.plain}\n{room.notes}") if self.query.terms else ""
        return Line(room, room.pk in self.visited, cast, verdict, excerpt)
