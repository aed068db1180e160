"""What people see when a request cannot be served at all."""

import logging
import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from campaigns.accounts import receipts
from campaigns.accounts.devices import device_of
from campaigns.accounts.middleware import Handler
from campaigns.accounts.rates import TooMany
from campaigns.common import outages
from campaigns.common.outages import Outage
from campaigns.refusals import Refusal
from scarbook.table import partings, seats

RETRY_AFTER = 5

# An outage has its own line in the log. Django would add a traceback for each request.
logging.getLogger("django.request").addFilter(lambda line: getattr(line, "status_code", 0) != 503)


class SlowDown:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, TooMany):
            return error.mark(Refusal(error.message, status=429).answer(request))
        return None


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return Refusal(_("That request was too large or malformed."), status=400).answer(request)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = _("That is for the GM, or for the character's own player.")
    return Refusal(message, status=403).answer(request)


def try_later(response: HttpResponse) -> HttpResponse:
    """The move itself was not judged, so the outbox keeps it."""
    response["Retry-After"] = RETRY_AFTER
    return response


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    if receipt := receipts.repeat(request):  # its first sending signed in, which renews the token
        return redirect(receipt.location)
    route = request.resolver_match
    if route and route.url_name == "join" and seats.has_used_invite(request, route.kwargs["token"]):
        return redirect(request.path)  # the code was scanned twice, and the other tab went first
    message = _("This page is out of date, or you are signed out. Reload it and try again.")
    return try_later(Refusal(message, status=403).answer(request))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if device_of(request).is_known:
        message = _("That is not here any more, or it belongs to a campaign that you are not in.")
        route = request.resolver_match.kwargs if request.resolver_match else {}
        if "campaign" in route and not hasattr(request, "member"):
            parting = partings.of(request).get(route["campaign"])
            response = (parting or Refusal(message, status=404)).answer(request)
            # A deleted campaign may be restored, and a removed member let in again.
            return try_later(response) if request.method == "POST" else response
    elif request.method == "POST":
        message = _(
            "You are signed out, so that did not happen. Sign in again: what you typed is kept."
        )
        return try_later(Refusal(message, status=404).answer(request))
    else:
        message = _("There is nothing here that you can see without signing in.")
    return Refusal(message, status=404).answer(request)


def unavailable(request: HttpRequest, outage: Outage) -> HttpResponse:
    """It never says "that did not happen": an earlier try may have, or this one's commit."""
    message = {
        Outage.DISK: _(
            "The server’s disk is full or cannot be written to. Tell whoever runs the server."
        ),
        Outage.LOCKED: _("The server’s database is locked by other work. Try again in a moment."),
        Outage.AWAY: _("The server cannot reach its database. Try again in a moment."),
        Outage.GONE: _(
            "The server’s data has been deleted or moved. Tell whoever runs the server."
        ),
    }[outage]
    request.META.get("asgi.scope", {})["outage"] = outage  # for `scarbook.serving.writers`
    response: HttpResponse
    if "HX-Request" in request.headers:
        response = JsonResponse({"message": message}, status=503)
    else:
        response = render(request, "unavailable.html", {"message": message}, status=503)
    response["Retry-After"] = RETRY_AFTER
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    """Unlike a middleware, this also sees what fails while the person is being looked up."""
    if outage := outages.noticed(sys.exception()):
        return unavailable(request, outage)
    message = _("Something went wrong on the server. Try again.")
    return Refusal(message, status=500).answer(request)
