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


@lru_cache(maxsize=4096)
def address(name: str, *arguments: Any) -> str:
    return reverse(name, args=arguments)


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
