from datetime import date
from functools import wraps

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from campaigns.access import TableRequest, admit, fetch
from campaigns.accounts.access import Policy
from campaigns.common.zones import readers_zone
from campaigns.journal import session_moves, sessions, undo
from campaigns.journal.dependants import Dependants
from campaigns.journal.door import Question, go_to, moves
from campaigns.journal.entries import Revealed
from campaigns.journal.guard import reading_history
from campaigns.journal.models import Entry, GameSession
from campaigns.journal.moves import Move
from campaigns.journal.seen import as_seen
from campaigns.refusals import Refusal, cleaned


class SplitForm(forms.Form):
    number = forms.IntegerField(min_value=1, max_value=2**31 - 1)


class DateForm(forms.Form):
    day = forms.DateField(
        label=gettext_lazy("Date"),
        validators=[MinValueValidator(date(1974, 1, 1)), MaxValueValidator(date(2999, 12, 31))],
    )


@moves(Policy.GM)
def start_session(request: TableRequest, move: Move) -> None:
    session_moves.start(move)


def open_session(request: TableRequest, entry: Entry) -> HttpResponse:
    return go_to(request, "session", entry.campaign_id, entry.subject_pk(GameSession))


@moves(Policy.GM, GameSession, answer=open_session)
def merge_session(request: TableRequest, move: Move, session: GameSession) -> None:
    as_seen(request, into=getattr(sessions.before(session), "pk", None))
    session_moves.merge(move, session)


@moves(Policy.GM, GameSession)
def split_session(request: TableRequest, move: Move, session: GameSession) -> None:
    session_moves.split(move, session, **cleaned(SplitForm(request.POST)))


@moves(Policy.GM, GameSession, answer=open_session)
def end_session(request: TableRequest, move: Move, session: GameSession) -> None:
    session_moves.end(move, session)


@moves(Policy.GM, GameSession)
def date_session(request: TableRequest, move: Move, session: GameSession) -> None:
    session_moves.set_date(
        move, session, cleaned(DateForm(request.POST))["day"], readers_zone(request)
    )


@moves(Policy.KEEPER, Entry)
@reading_history()
def undo_together(request: TableRequest, move: Move, entry: Entry, dependants: Dependants) -> None:
    """If later entries stand on this one, name them and offer to undo them together."""
    undo.check(move.member, entry)
    later = dependants.current()
    agreed = str(later[0].number) if later else None
    if later and request.POST.get("through") != agreed:
        allowed = all(undo.may_undo(move.member, each) for each in later)
        later = [each for each in later if move.member.is_gm or not each.secret]
        context = {"entry": entry, "later": later, "through": agreed, "allowed": allowed}
        raise Question(render(request, "journal/undo_together.html", context))
    undo.undo(move, entry, dependants)


@wraps(undo_together)
@require_POST
def undo_entry(request: TableRequest, campaign: int, pk: int) -> HttpResponseBase:
    """The log is searched before the door, which takes the lock."""
    admit(request, campaign, Policy.KEEPER)
    entry = fetch(request.member, Entry, pk, Policy.KEEPER)
    dependants = Dependants(entry)
    if entry.can_be_undone and entry.trail:
        dependants.search(request.campaign)
    return undo_together(request, campaign=campaign, pk=pk, dependants=dependants)


@moves(Policy.GM, Entry)
def reveal(request: TableRequest, move: Move, entry: Entry) -> None:
    if not entry.can_be_revealed:
        raise Refusal(_("That is no secret roll."))
    move.update(entry, secret=False)
    move.log(Revealed(), about=entry.number)
