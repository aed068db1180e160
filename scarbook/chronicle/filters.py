"""Filtering the log."""

from django.db.models import QuerySet

from campaigns.journal.facts import kinds_where
from campaigns.journal.models import Entry, Mention
from campaigns.models import Row


def of_kind(entries: QuerySet[Entry], group: str) -> QuerySet[Entry]:
    return entries.filter(kind__in=kinds_where(lambda each: group in each.groups))


def concerning(entries: QuerySet[Entry], row: Row) -> QuerySet[Entry]:
    mentions = Mention.objects.filter(campaign=row.campaign_id, key=row.key)  # type: ignore[attr-defined]
    return entries.filter(number__in=mentions.values("number"))
