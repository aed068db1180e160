"""Reading the party in a fixed number of queries, however large it is."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import QueryDict

from campaigns.forms import all_chosen
from campaigns.models import Member
from campaigns.prepared import hand_out, prepared
from play.models import Call, Challenge, Consequence
from rules.wounds import Severity
from sheets.models import Character, Fate, Item, Protection, Spell, Trauma, Wound

LINES: dict[str, QuerySet[Any]] = {
    "wounds": Wound.objects.all(),
    "traumas": Trauma.objects.all(),
    "protections": Protection.objects.all(),
    "spells": Spell.objects.all(),
    "items": Item.objects.all(),
    "calls": Call.objects.all(),
    "challenges": Challenge.objects.select_related("challenger"),
    "open": Consequence.objects.filter(ending=""),
}
CONDITION = [name for name in LINES if name != "items"]
DOCKET = ("open", "calls", "challenges", "wounds", "protections")
AT_RISK_OF_DEATH = Q(fate=Fate.DOOMED) | Q(
    Exists(Wound.objects.filter(character=OuterRef("pk"), severity=Severity.CRITICAL)),
    fate=Fate.ALIVE,
)


@prepared
def lines(name: str, character_pks: list[int]) -> QuerySet[Any]:
    return LINES[name].filter(character__in=character_pks)


def load_condition(characters: list[Character], names: Iterable[str] = CONDITION) -> None:
    for name in names if characters else ():
        rows = lines(name, [character.pk for character in characters])
        shares = hand_out(characters, rows, "character")
        for character in characters:
            character.lines[name] = shares[character.pk]


@prepared
def seated(member: Member) -> QuerySet[Character]:
    return Character.living(member).select_related("owner__person")


def the_party(member: Member) -> list[Character]:
    characters = seated(member)
    for character in characters:
        character.campaign = member.campaign
    return characters


@prepared
def played_by(member: Member, owner_pk: int) -> QuerySet[Character]:
    return Character.living(member).filter(owner=owner_pk).only("name", "is_ally", "campaign")


@prepared
def awaited(member: Member) -> QuerySet[Character]:
    """Their own characters on which something waits."""
    waits = AT_RISK_OF_DEATH
    for name in ("open", "calls", "challenges"):
        waits |= Q(Exists(LINES[name].filter(character=OuterRef("pk"))))
    return Character.living(member).filter(waits, owner=member).only("name", "campaign")


def pointed_at(member: Member, data: QueryDict) -> list[Character]:
    party = Character.living(member)
    return list(("everyone" in data and party) or all_chosen(data, "characters", party))


@prepared
def dying(member: Member) -> QuerySet[Character]:
    return Character.visible_to(member).filter(AT_RISK_OF_DEATH).only("pk").order_by()
