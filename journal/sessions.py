"""Game sessions. The GM may start and end them, but no roll ever waits for that."""

from bisect import bisect_right
from datetime import UTC, date, datetime, timedelta, tzinfo
from heapq import nlargest
from itertools import pairwise
from typing import TYPE_CHECKING

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.models import Campaign, Member
from campaigns.prepared import prepared
from campaigns.refusals import Refusal
from journal.models import UNDO_LASTS, Entry, GameSession

if TYPE_CHECKING:
    from journal.moves import Move

LONG_PAUSE = timedelta(hours=6)
BREAKS_OFFERED = 12


class Calendar:
    """Which session an entry fell in."""

    def __init__(self, member: Member) -> None:
        self.sessions = list(GameSession.visible_to(member).defer("notes", "gm_notes").reverse())

    def session_of(self, number: int) -> GameSession | None:
        place = bisect_right(self.sessions, number, key=lambda session: session.first)
        return self.sessions[place - 1] if place else None


def before(session: GameSession) -> GameSession | None:
    return GameSession.objects.filter(campaign=session.campaign_id, first__lt=session.first).first()


@prepared
def newest(campaign_pk: int) -> QuerySet[GameSession]:
    return GameSession.objects.filter(campaign=campaign_pk).defer("notes", "gm_notes")[:1]


@prepared
def last_played(campaign_pk: int, first: int) -> QuerySet[Entry]:
    return Entry.objects.filter(campaign=campaign_pk, number__gte=first, in_play=True).only("at")[
        :1
    ]


def latest(campaign: Campaign) -> GameSession | None:
    return next(iter(newest(campaign.pk)), None)


def following(session: GameSession | None, entry_number: int) -> dict[str, int]:
    """The next session's number and first entry. The very first takes in the preparations."""
    if session is None:
        return {"number": 1, "first": 1}
    return {"number": session.number + 1, "first": entry_number}


def is_running(session: GameSession | None) -> bool:
    if session is None or session.ended:
        return False
    played = last_played(session.campaign_id, session.first)
    return all(timezone.now() - entry.at < LONG_PAUSE for entry in played)


def start(move: "Move") -> None:
    last = latest(move.campaign)
    if is_running(last):
        raise Refusal(_("A session is already running."))
    session = move.create(GameSession, **following(last, move.number))
    move.log("session_started", number=session.number)


def end(move: "Move", session: GameSession) -> None:
    if not session.ended:
        move.update(session, ended=True)
        move.record("session_ended", number=session.number)


def set_date(move: "Move", session: GameSession, day: date, zone: tzinfo) -> None:
    """For an evening written up afterwards. It keeps its hour, as the GM's clock read it."""
    local = session.started.astimezone(zone)
    if local.date() != day:
        move.update(session, started=datetime.combine(day, local.timetz()).astimezone(UTC))
        move.jot("session_dated", number=session.number, day=day.isoformat())


def renumber_after(move: "Move", session: GameSession, by: int) -> None:
    for later in GameSession.objects.filter(campaign=move.campaign, first__gt=session.first):
        move.update(later, number=max(1, later.number + by))


def merge(move: "Move", session: GameSession) -> None:
    """Into the one before it, which keeps the words of both."""
    earlier = before(session)
    if earlier is None:
        raise Refusal(_("There is no session before this one."))
    both = {
        name: joint.join(filter(None, [getattr(earlier, name), getattr(session, name)]))
        for name, joint in (("title", " / "), ("notes", "\n\n"), ("gm_notes", "\n\n"))
    }
    if any(len(text) > getattr(GameSession, name).field.max_length for name, text in both.items()):
        raise Refusal(_("Their titles or notes are too long to join. Shorten one first."))
    move.concerns(earlier)
    move.update(earlier, ended=session.ended, **both)
    renumber_after(move, session, -1)
    move.delete(session)
    move.record("session_merged", number=earlier.number)


def likely_breaks(session: GameSession, member: Member) -> list[tuple[Entry, int]]:
    """The entries that follow the longest pauses, each with its pause in minutes."""
    entries = entries_of(session, member).order_by("number")
    times = pairwise(entries.filter(in_play=True).values_list("number", "at"))
    pauses = nlargest(BREAKS_OFFERED, ((now - then, number) for (_n, then), (number, now) in times))
    minutes = {number: int(pause.total_seconds() // 60) for pause, number in pauses}
    return [(entry, minutes[entry.number]) for entry in entries.filter(number__in=minutes)]


def split(move: "Move", session: GameSession, number: int) -> None:
    entry = entries_of(session, move.member).filter(number=number, number__gt=session.first).first()
    if entry is None:
        raise Refusal(_("That choice is not on offer any more."))
    renumber_after(move, session, 1)
    move.create(
        GameSession, number=session.number + 1, first=number, started=entry.at, ended=session.ended
    )
    move.update(session, ended=True)
    move.record("session_split", number=session.number)


def open_if_due(campaign: Campaign, entry_number: int) -> bool:
    """This is no part of the move that caused it: undoing that roll leaves the session open."""
    session = latest(campaign)
    if is_running(session):
        return False
    GameSession.objects.create(campaign=campaign, **following(session, entry_number))
    forget_old_trails(campaign)
    return True


def forget_old_trails(campaign: Campaign) -> None:
    old = Entry.objects.filter(campaign=campaign, at__lt=timezone.now() - UNDO_LASTS)
    old.filter(trail__isnull=False).update(trail=None, request_key=None)


def entries_of(session: GameSession | None, member: Member) -> QuerySet[Entry]:
    entries = Entry.visible_to(member)
    if session is None:
        return entries
    later = GameSession.visible_to(member).filter(first__gt=session.first).last()
    entries = entries.filter(number__gte=session.first)
    return entries.filter(number__lt=later.first) if later else entries
