"""What is derived from entries so that a long log can be searched and filtered."""

from collections.abc import Iterator, Sequence
from typing import Any

from base.text import folded
from journal.models import Entry, Mention


def texts(facts: Any) -> Iterator[str]:
    if isinstance(facts, str):
        yield facts
    elif isinstance(facts, dict | list | tuple):
        for value in facts.values() if isinstance(facts, dict) else facts:
            yield from texts(value)


def store(entries: Sequence[Entry]) -> None:
    """Save new entries, indexed."""
    for entry in entries:
        entry.words = folded(" ".join(sorted({entry.kind, entry.author, *texts(entry.facts)})))
    Entry.objects.bulk_create(entries)
    Mention.objects.bulk_create(
        Mention(campaign_id=entry.campaign_id, key=key, number=entry.number)
        for entry in entries
        for key in entry.owners()
    )
