"""Reading the party in a fixed number of queries, however large it is."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import QueryDict

from campaigns.forms import all_chosen
from campaigns.models import Member
from rules import exploring
from rules.armour import Weight
from rules.wounds import Severity
from scarbook.play.models import Call, Challenge, Condition, Consequence
from sheets.models import Character, Fate, Item, Protection, Spell, Trauma, Wound

LINES: dict[str, QuerySet[Any]] = {
    "wounds": Wound.objects.all(),
    "traumas": Trauma.objects.all(),
    "conditions": Condition.objects.all(),
    "protections": Protection.objects.all(),
    "spells": Spell.objects.all(),
    "items": Item.objects.all(),
    "calls": Call.objects.prefetch_related("foe"),
    "challenges": Challenge.objects.prefetch_related("challenger"),
    "open": Consequence.objects.filter(ending=""),
}
AT_A_GLANCE = [name for name in LINES if name != "items"]
WAITING = ("open", "calls", "challenges")
AT_RISK_OF_DEATH = Q(fate=Fate.DOOMED) | Q(
    Exists(Wound.objects.filter(character=OuterRef("pk"), severity=Severity.CRITICAL)),
    fate=Fate.ALIVE,
)


def load_lines(characters: list[Character], names: Iterable[str] = AT_A_GLANCE) -> None:
    """One query for each kind of line."""
    by_pk = {character.pk: character for character in characters}
    for name in names if characters else ():
        for character in characters:
            character.lines[name] = []
        for row in LINES[name].filter(character__in=by_pk):
            row.character = by_pk[row.character_id]
            row.character.lines[name].append(row)


def awaited(member: Member) -> QuerySet[Character]:
    """Their own characters on which something waits."""
    waits = AT_RISK_OF_DEATH
    for name in WAITING:
        waits |= Q(Exists(LINES[name].filter(character=OuterRef("pk"))))
    return Character.living(member).filter(waits, owner=member).only("name", "campaign")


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
    party = list(Character.living(member))
    load_lines(party, ["protections"])
    paces = {}
    for each in party:
        worn = Weight(each.armour.weight) if each.armour and each.armour.worn else None
        paces[each] = exploring.pace(worn, sum(each.coins.values()))
    if not party:
        return None
    slowest = min(party, key=paces.__getitem__)
    name = slowest.name if paces[slowest] < max(paces.values()) else ""
    most = max(sum(each.coins.values()) for each in party)
    return Pace(paces[slowest], name, most >= exploring.LADEN_FROM)
