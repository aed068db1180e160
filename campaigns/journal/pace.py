"""The limit on moves. The log is its counter, so it writes nothing, and it seldom looks."""

from datetime import timedelta

from django.utils import timezone

from campaigns.accounts.rates import TooMany, scaled
from campaigns.journal.models import Entry
from campaigns.models import Member

MOST_MOVES = 300
PERIOD = timedelta(minutes=1)
LOOK_EVERY = 20
AMONG = 10
"""It looks back over this many members' worth of moves, however long the log is."""


def check(member: Member) -> None:
    """A refused move takes no number, so the member's next one is looked at too."""
    at = member.campaign.at
    if at % LOOK_EVERY or not 0 < (most := scaled(MOST_MOVES)) <= at:
        return
    theirs = Entry.objects.filter(campaign=member.campaign, number__gt=at - most * AMONG, by=member)
    for earliest in theirs.values_list("at", flat=True)[most - 1 : most]:
        # A longer wait would only mean that the clock has been set back.
        if timedelta() < (wait := earliest + PERIOD - timezone.now()) <= PERIOD:
            raise TooMany(wait)
