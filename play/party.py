"""Reading the party in a fixed number of queries, however large it is."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Prefetch, Q, QuerySet, prefetch_related_objects

from campaigns.models import Member
from play.models import Challenge, Consequence
from rules.wounds import Severity
from sheets.models import Character, Fate


def load_condition(characters: Sequence[Character], *more: str) -> None:
    still_open = Prefetch("consequences", Consequence.objects.filter(ending=""), to_attr="open")
    challenges = Prefetch("challenges", Challenge.objects.select_related("challenger"))
    lists: tuple[Any, ...] = (
        "wounds",
        "traumas",
        "protections",
        "spells",
        still_open,
        challenges,
        *more,
    )
    prefetch_related_objects(characters, *lists)


def living(member: Member) -> QuerySet[Character]:
    return Character.visible_to(member).exclude(fate=Fate.DEAD)


def count_dying(member: Member) -> int:
    dying = Q(fate=Fate.DOOMED) | Q(fate=Fate.ALIVE, wounds__severity=Severity.CRITICAL)
    return Character.visible_to(member).filter(dying).values("pk").distinct().count()
