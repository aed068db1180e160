"""Reading the party in a fixed number of queries, however large it is."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import QueryDict

from campaigns.forms import all_chosen
from campaigns.journal.kept import kept, kept_for_each
from campaigns.models import Campaign, Member
from rules import exploring
from rules.wounds import Severity
from scarbook.play.models import Call, Challenge, Consequence
from sheets.models import Character, Fate, Wound

CHOSEN_LINES: dict[str, QuerySet[Any]] = {
    "calls": Call.objects.prefetch_related("foe"),
    "challenges": Challenge.objects.prefetch_related("challenger"),
    "open": Consequence.objects.filter(ending=""),
}
WAITING = ("open", "calls", "challenges")
AT_RISK_OF_DEATH = Q(fate=Fate.DOOMED) | Q(
    Exists(Wound.objects.filter(character=OuterRef("pk"), severity=Severity.CRITICAL)),
    fate=Fate.ALIVE,
)


@kept_for_each
def lines_of(campaign: Campaign, characters: list[int], name: str) -> dict[int, list[Any]]:
    """Read one kind of line: one of `CHOSEN_LINES`, or all those of a character's relation."""
    rows = (
        CHOSEN_LINES[name] if name in CHOSEN_LINES else getattr(Character, name).field.model.objects
    )
    found: dict[int, list[Any]] = {pk: [] for pk in characters}
    for row in rows.filter(character__in=characters):
        found[row.character_id].append(row)
    return found


def load_lines(characters: list[Character], names: Iterable[str]) -> None:
    """Read these kinds of line ahead, in one query at most for each kind."""
    for name in names if characters else ():
        found = lines_of(characters[0].campaign, characters, name)
        for character in characters:
            character.lines[name] = found[character.pk]
            for row in found[character.pk]:
                row.character = character


@kept
def living(member: Member) -> list[Character]:
    return list(Character.living(member).defer("notes"))


@kept
def played_by(member: Member, owner_pk: int) -> list[Character]:
    """List a member's living characters, with little but their names."""
    return list(Character.living(member).filter(owner=owner_pk).only("name", "is_ally", "campaign"))


@kept
def awaited(member: Member, owner_pk: int) -> list[Character]:
    """List those of a member's characters on which something waits."""
    waits = AT_RISK_OF_DEATH
    for name in WAITING:
        waits |= Q(Exists(CHOSEN_LINES[name].filter(character=OuterRef("pk"))))
    return list(Character.living(member).filter(waits, owner=owner_pk).only("name", "campaign"))


@kept
def dying(member: Member) -> int:
    return Character.visible_to(member).filter(AT_RISK_OF_DEATH).count()


def pointed_at(member: Member, data: QueryDict) -> list[Character]:
    party = Character.living(member)
    return list(("everyone" in data and party) or all_chosen(data, "characters", party))


class Pace(NamedTuple):
    feet: int
    slowest: str
    """Who holds the others back, if anyone does."""
    is_laden: bool
    """Someone is slowed by their coins."""


def pace(member: Member) -> Pace | None:
    party = living(member)
    load_lines(party, ["protections"])
    paces = {each: each.pace for each in party}
    if not party:
        return None
    slowest = min(party, key=paces.__getitem__)
    name = slowest.name if paces[slowest] < max(paces.values()) else ""
    most = max(sum(each.coins.values()) for each in party)
    return Pace(paces[slowest], name, most >= exploring.LADEN_FROM)
