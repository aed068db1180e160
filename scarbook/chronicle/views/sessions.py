"""A page for each game session."""

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from campaigns.access import TableRequest, shows
from campaigns.accounts.access import Policy
from campaigns.common.prose import literal, portable
from campaigns.common.zones import readers_zone
from campaigns.journal import sessions
from campaigns.journal.models import GameSession
from campaigns.live.pages import NO_LOG, live_page
from scarbook.chronicle.recap import Recap


@shows(Policy.MEMBER)
def session_list(request: TableRequest) -> HttpResponse:
    listed = GameSession.visible_to(request.member).defer("notes", "gm_notes")
    return live_page(request, "chronicle/sessions.html", {"sessions": listed} | NO_LOG)


@shows(Policy.MEMBER, GameSession)
def session_page(request: TableRequest, session: GameSession) -> HttpResponse:
    recap = Recap(session)
    told = recap.markdown()
    title = _("Session %(number)s") % {"number": session.number}
    day = session.started.astimezone(readers_zone(request)).date()
    date = date_format(day)
    players = ", ".join(map(literal, recap.players))
    for_chat = [
        f"## {title}: {literal(session.title)}" if session.title else f"## {title}",
        " · ".join(filter(None, [literal(request.campaign.name), date, players])),
        told,
        portable(session.notes),
    ]
    context = {
        "session": session,
        "day": day,
        "players": recap.players,
        "recap": told,
        "for_chat": "\n\n".join(filter(None, for_chat)),
        "before": sessions.before(session),
    }
    return live_page(request, "chronicle/session.html", context | NO_LOG)


@shows(Policy.GM, GameSession)
def split_tray(request: TableRequest, session: GameSession) -> HttpResponse:
    context = {"session": session, "breaks": sessions.likely_breaks(session, request.member)}
    return render(request, "chronicle/split_tray.html", context)
