"""Game sessions. The GM may start and end them, but no roll ever waits for that."""

from bisect import bisect_right
from datetime import timedelta
from heapq import nlargest
from itertools import pairwise

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone

from campaigns.journal.guard import reading_history, untracked
from campaigns.journal.kept import kept
from campaigns.journal.models import Entry, GameSession
from campaigns.models import Campaign, Member

LONG_PAUSE = timedelta(hours=6)
BREAKS_OFFERED = 12
MOST_SESSIONS = 2000


class Calendar:
    """Which session an entry fell in."""

    def __init__(self, member: Member) -> None:
        self.sessions = list(GameSession.visible_to(member).defer("notes", "gm_notes").reverse())

    def session_of(self, number: int) -> GameSession | None:
        place = bisect_right(self.sessions, number, key=lambda session: session.first)
        return self.sessions[place - 1] if place else None


def before(session: GameSession) -> GameSession | None:
    return GameSession.objects.filter(campaign=session.campaign_id, first__lt=session.first).first()


@kept
def latest(campaign: Campaign) -> GameSession | None:
    return GameSession.objects.filter(campaign=campaign.pk).defer("notes", "gm_notes").first()


def following(session: GameSession | None, entry_number: int) -> dict[str, int]:
    """The next session's number and first entry. The very first takes in the preparations."""
    if session is None:
        return {"number": 1, "first": 1}
    return {"number": session.number + 1, "first": entry_number}


@reading_history()
def running(campaign: Campaign) -> GameSession | None:
    """Find the latest session, unless it has ended or seen no play for a long pause."""
    played = Entry.objects.filter(campaign=campaign.pk, number__gte=OuterRef("first"), in_play=True)
    sessions = GameSession.objects.filter(campaign=campaign.pk).only("campaign", "number", "ended")
    session = sessions.annotate(played=Subquery(played.values("at")[:1])).first()
    if session is None or session.ended:
        return None
    return None if session.played and timezone.now() - session.played >= LONG_PAUSE else session


def likely_breaks(session: GameSession, member: Member) -> list[tuple[Entry, int]]:
    """The entries that follow the longest pauses, each with its pause in minutes."""
    entries = entries_of(session, member).order_by("number")
    times = pairwise(entries.filter(in_play=True).values_list("number", "at"))
    pauses = nlargest(BREAKS_OFFERED, ((now - then, number) for (_n, then), (number, now) in times))
    minutes = {number: int(pause.total_seconds() // 60) for pause, number in pauses}
    return [(entry, minutes[entry.number]) for entry in entries.filter(number__in=minutes)]


@untracked()
def open_if_due(campaign: Campaign, entry_number: int) -> bool:
    """This is no part of the move that caused it: undoing that roll leaves the session open."""
    if running(campaign):
        return False
    if GameSession.objects.filter(campaign=campaign).count() >= MOST_SESSIONS:
        return False  # play goes on in the last one
    GameSession.objects.create(campaign=campaign, **following(latest(campaign), entry_number))
    return True


def entries_of(session: GameSession | None, member: Member) -> QuerySet[Entry]:
    entries = Entry.visible_to(member)
    if session is None:
        return entries
    later = GameSession.visible_to(member).filter(first__gt=session.first).last()
    entries = entries.filter(number__gte=session.first)
    return entries.filter(number__lt=later.first) if later else entries
