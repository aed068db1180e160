"""Filtering the log."""

from django.db.models import Q, QuerySet

from base.text import folded
from campaigns.models import Row
from journal.facts import kinds_where
from journal.models import Entry, Mention
from rules.words.labels import LABELS

MOST_TERMS = 8


def of_kind(entries: QuerySet[Entry], group: str) -> QuerySet[Entry]:
    return entries.filter(kind__in=kinds_where(lambda each: group in each.groups))


def concerning(entries: QuerySet[Entry], row: Row) -> QuerySet[Entry]:
    mentions = Mention.objects.filter(campaign=row.campaign_id, key=row.key)  # type: ignore[attr-defined]
    return entries.filter(number__in=mentions.values("number"))


def saying(entries: QuerySet[Entry], text: str) -> QuerySet[Entry]:
    """Every word must be there. Facts hold keys, so a game term is looked for by its key too."""
    names = {(key, folded(str(name))) for group in LABELS.values() for key, name in group.items()}
    for term in folded(text).split()[:MOST_TERMS]:
        keys = {key for key, name in names if any(word.startswith(term) for word in name.split())}
        forms = [term, *keys] if len(term) > 2 else [term]
        entries = entries.filter(Q(*(("words__contains", form) for form in forms), _connector=Q.OR))
    return entries
