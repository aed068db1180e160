"""Reading the party in a fixed number of queries, however large it is."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Prefetch, Q, QuerySet, prefetch_related_objects
from django.http import QueryDict

from campaigns.forms import all_chosen
from campaigns.models import Member
from play.models import Challenge, Consequence
from rules.wounds import Severity
from sheets.models import DEPARTED, Character, Fate


def load_condition(characters: Sequence[Character], *more: str) -> None:
    still_open = Prefetch("consequences", Consequence.objects.filter(ending=""), to_attr="open")
    challenges = Prefetch("challenges", Challenge.objects.select_related("challenger"))
    lists: tuple[Any, ...] = (
        "wounds",
        "traumas",
        "protections",
        "spells",
        "calls",
        still_open,
        challenges,
        *more,
    )
    prefetch_related_objects(characters, *lists)


def living(member: Member) -> QuerySet[Character]:
    return Character.visible_to(member).exclude(fate__in=DEPARTED)


def pointed_at(member: Member, data: QueryDict) -> list[Character]:
    party = living(member)
    return list(("everyone" in data and party) or all_chosen(data, "characters", party))


def count_dying(member: Member) -> int:
    dying = Q(fate=Fate.DOOMED) | Q(fate=Fate.ALIVE, wounds__severity=Severity.CRITICAL)
    return Character.visible_to(member).filter(dying).values("pk").distinct().count()
