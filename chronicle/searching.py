"""Filtering the log."""

from collections.abc import Iterator

from django.db.models import QuerySet

from base.search import Query
from campaigns.models import Member, Row
from journal.facts import kinds_where
from journal.models import Entry, GameSession, Mention


def of_kind(entries: QuerySet[Entry], group: str) -> QuerySet[Entry]:
    return entries.filter(kind__in=kinds_where(lambda each: group in each.groups))


def concerning(entries: QuerySet[Entry], row: Row) -> QuerySet[Entry]:
    mentions = Mention.objects.filter(campaign=row.campaign_id, key=row.key)  # type: ignore[attr-defined]
    return entries.filter(number__in=mentions.values("number"))


def notes_saying(
    sessions: QuerySet[GameSession], reader: Member, query: Query
) -> Iterator[tuple[GameSession, str]]:
    """Each session whose title and notes have every term, with an excerpt."""
    for session in sessions.iterator(chunk_size=50):
        seen = (
            name for name in session.editable if reader.is_gm or not session.is_secret_field(name)
        )
        text = "\n".join(getattr(session, name) for name in seen)
        if query.finds(text):
            yield session, query.excerpt(text)
