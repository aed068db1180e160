"""The door as a view: lock, check the person, run the move once, and answer."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from campaigns.access import TableRequest, admit, checked_row
from campaigns.accounts.access import Policy, Request, View, declare
from campaigns.accounts.devices import device_of
from campaigns.journal import outbox, pace, real_dice
from campaigns.journal.models import Entry
from campaigns.journal.moves import Move, locked
from campaigns.models import Row, only_one
from campaigns.refusals import Refusal
from rules.dice import OutOfDice

Answer = Callable[[TableRequest, Entry], HttpResponse]


class Question(Exception):
    """The move needs to ask something first. Nothing changes, and the tray shows this."""

    def __init__(self, response: HttpResponse) -> None:
        self.response = response


def nothing_more(request: TableRequest, entry: Entry) -> HttpResponse:
    """The page fetches what changed, as it does for anyone else's move."""
    return HttpResponse(status=204) if request.htmx else redirect(request.campaign)


def go_to(request: Request, route: str, *arguments: int) -> HttpResponse:
    url = reverse(route, args=arguments)
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)


def moves(
    policy: Policy, model: type[Row] | None = None, answer: Answer = nothing_more
) -> Callable[[Callable[..., Row | None]], View]:
    """Declare a view that makes a move. It gets the request, the move, then its row if any.

    The answer is made from the entry alone, so that a repeated request gets the same one. The view
    returns the row that its answer needs, if any, which becomes the entry's subject.
    """

    def decorate(view: Callable[..., Row | None]) -> View:
        def play(request: TableRequest, route: dict[str, Any]) -> Entry:
            admit(request, route.pop("campaign"), policy)
            outbox.check_sender(request)
            if earlier := outbox.repeated_entry(request):
                return earlier
            pace.check(request.member)
            rows = []
            if model:
                row = only_one(model.whole_for(request.member).filter(pk=route.pop("pk")))
                rows.append(checked_row(row, request.member, policy))
            move = Move(request.member)
            move.entry.request_key = outbox.request_key(request)
            if policy is not Policy.MEMBER:
                move.trail.allowed_by = (rows[0] if policy is Policy.KEEPER else move.campaign).key
            outbox.check_delay(request, move)
            real_dice.hand_over(request, move)
            with move.guarded():
                if subject := view(request, move, *rows, **route):
                    move.link(subject)
            return move.entry

        @wraps(view)
        def door(request: TableRequest, **route: Any) -> HttpResponseBase:
            if not device_of(request).is_known:
                raise Http404  # before the lock, which strangers must not be able to hold
            try:
                with locked(route["campaign"]):
                    entry = play(request, route)
            except Refusal as refusal:
                return refusal.answer(request)
            except Question as question:
                return question.response
            except OutOfDice as need:
                return real_dice.ask(request, need)
            request.campaign.is_being_shown = True
            response = (answer if entry.pk else nothing_more)(request, entry)
            response["Scarbook-Moved"] = request.campaign.at
            return response

        return declare(require_POST(door), policy, model=model, posted=True)

    return decorate
