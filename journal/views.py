from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.access import Policy
from campaigns.access import TableRequest, shows
from campaigns.refusals import Refusal
from journal import sessions, undo
from journal.door import Question, moves
from journal.live import Changes, live_page, log_page, number_in
from journal.models import Entry, GameSession
from journal.moves import Move


@shows(Policy.MEMBER)
def log(request: TableRequest) -> HttpResponse:
    changes = Changes(request)
    context = {"sessions": GameSession.visible_to(request.member), "shown": changes.session}
    return live_page(request, "journal/log.html", changes, context)


@shows(Policy.MEMBER, GameSession)
def session_log(request: TableRequest, session: GameSession) -> HttpResponse:
    page = log_page(request, session, number_in(request, "before"))
    if "before" in request.GET and request.htmx:
        return render(request, "journal/entries.html#page", {"log": page})
    changes = Changes(request)
    changes.everything = True  # new entries belong to the latest session, not to this one
    context = {"sessions": GameSession.visible_to(request.member), "shown": session, "log": page}
    return live_page(request, "journal/log.html", changes, context)


@moves(Policy.GM)
def start_session(request: TableRequest, move: Move) -> None:
    sessions.start(move)


@moves(Policy.GM, GameSession)
def end_session(request: TableRequest, move: Move, session: GameSession) -> None:
    sessions.end(move, session)


@moves(Policy.KEEPER, Entry)
def undo_entry(request: TableRequest, move: Move, entry: Entry) -> None:
    """If later entries stand on this one, name them and offer to undo them together."""
    undo.check(move.member, entry)
    later = undo.dependants(entry)
    agreed = str(later[0].number) if later else None
    if later and request.POST.get("through") != agreed:
        allowed = all(undo.may_undo(move.member, each) for each in later)
        later = [each for each in later if move.member.is_gm or not each.secret]
        context = {"entry": entry, "later": later, "through": agreed, "allowed": allowed}
        raise Question(render(request, "journal/undo_together.html", context))
    undo.undo(move, entry)


@moves(Policy.GM, Entry)
def reveal(request: TableRequest, move: Move, entry: Entry) -> None:
    if not entry.can_be_revealed:
        raise Refusal(_("That is no secret roll."))
    move.update(entry, secret=False)
    move.log("revealed", about=entry.number)
