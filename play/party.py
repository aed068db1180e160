"""Reading the party in a fixed number of queries, however large it is."""

from collections.abc import Sequence

from django.db.models import Prefetch, Q, prefetch_related_objects

from campaigns.models import Member
from play.models import Consequence
from rules.wounds import Severity
from sheets.models import Character, Fate


def load_condition(characters: Sequence[Character], *more: str) -> None:
    still_open = Prefetch("consequences", Consequence.objects.filter(ending=""), to_attr="open")
    prefetch_related_objects(characters, "wounds", "traumas", "protections", still_open, *more)


def count_dying(member: Member) -> int:
    dying = Q(fate=Fate.DOOMED) | Q(fate=Fate.ALIVE, wounds__severity=Severity.CRITICAL)
    return Character.visible_to(member).filter(dying).values("pk").distinct().count()
