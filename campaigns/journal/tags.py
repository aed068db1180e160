from datetime import datetime
from functools import lru_cache
from typing import Any

from django import template
from django.urls import reverse
from django.utils import timezone

from campaigns.common.prose import markdown
from campaigns.models import KEPT_AFTER_DELETION, Member, Row

register = template.Library()
register.filter(markdown)

BLANK = "7" * 18
"""Stands for any id in an address."""


@lru_cache(maxsize=1024)
def blank_address(name: str, *words: str | None) -> str:
    """Reverse a route once, leaving a blank for each argument that is None."""
    return reverse(name, args=[BLANK if word is None else word for word in words]).replace(
        BLANK, "{}"
    )


@register.simple_tag
def address(name: str, *arguments: int | str) -> str:
    """Do what `reverse` does, in a tenth of the time."""
    words = [None if isinstance(each, int) else each for each in arguments]
    return blank_address(name, *words).format(
        *[each for each in arguments if isinstance(each, int)]
    )


@register.simple_tag
def to(name: str, row: Row, *arguments: Any) -> str:
    """The address of a route that takes this row."""
    return address(name, row.campaign_id, row.pk, *arguments)  # type: ignore[attr-defined]


@register.filter
def kept_by(row: Row, member: Member) -> bool:
    return row.is_kept_by(member)


@register.filter
def days_kept(deleted: datetime) -> int:
    return max(0, (deleted + KEPT_AFTER_DELETION - timezone.now()).days + 1)
