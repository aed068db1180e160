"""Work on a whole log. It goes in pieces, so that no move waits for more than one of them."""

import time
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from campaigns.journal.bulk import batches
from campaigns.journal.models import UNDO_LASTS, Entry, Mention, Wording
from campaigns.models import Campaign, Row

BATCH = 1000
PAUSE = 0.05
"""Seconds. SQLite has no queue: a writer that waits gets in only if it finds the lock free."""


def in_pieces(rows: QuerySet[Any]) -> Iterator[QuerySet[Any]]:
    """The search is a read. Call it outside a transaction, so that each piece is its own."""
    pks = list(rows.order_by().values_list("pk", flat=True))
    for start in range(0, len(pks), BATCH):
        time.sleep(PAUSE if start else 0)
        yield rows.model._default_manager.filter(pk__in=pks[start : start + BATCH])


def create_in_pieces(rows: Sequence[Row]) -> None:
    """Store unsaved rows of one model. Outside a transaction, each piece is its own."""
    for place, piece in enumerate(batches(rows)):
        time.sleep(PAUSE if place else 0)
        type(piece[0])._default_manager.bulk_create(piece)


def forget_old_trails(now: datetime) -> None:
    for campaign in Campaign.objects.only("pk"):
        old = Entry.objects.filter(campaign=campaign, at__lt=now - UNDO_LASTS, trail__isnull=False)
        for piece in in_pieces(old):
            piece.update(trail=None, request_key=None)


def purge(campaign: Campaign) -> None:
    for model in (Entry, Mention, Wording):
        for piece in in_pieces(model._default_manager.filter(campaign=campaign)):
            piece.delete()
    campaign.delete()
