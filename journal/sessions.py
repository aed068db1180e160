"""Game sessions. The GM may start and end them, but no roll ever waits for that."""

from datetime import timedelta
from typing import TYPE_CHECKING

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.models import Campaign, Member
from campaigns.refusals import Refusal
from journal.models import UNDO_LASTS, Entry, GameSession

if TYPE_CHECKING:
    from journal.moves import Move

LONG_PAUSE = timedelta(hours=6)


def latest(campaign: Campaign) -> GameSession | None:
    return GameSession.objects.filter(campaign=campaign).first()


def following(session: GameSession | None, entry_number: int) -> dict[str, int]:
    """The next session's number and first entry. The very first takes in the preparations."""
    if session is None:
        return {"number": 1, "first": 1}
    return {"number": session.number + 1, "first": entry_number}


def is_running(session: GameSession | None) -> bool:
    if session is None or session.ended:
        return False
    played = Entry.objects.filter(campaign=session.campaign_id, number__gte=session.first)
    last = played.filter(in_play=True).values_list("at", flat=True).first()
    return last is None or timezone.now() - last < LONG_PAUSE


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
