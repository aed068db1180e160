"""A move's answer brings its own page up to date, which saves the mover a request."""

from copy import copy
from urllib.parse import urlsplit

from django.core.exceptions import PermissionDenied, SuspiciousOperation
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.urls import resolve

from campaigns.accounts.middleware import Handler
from campaigns.accounts.rates import TooMany

DIVIDER = b"<!--changes-->"


def changes_for(request: HttpRequest, address: str) -> HttpResponse | None:
    """What the page would get if it asked, from its own view and through its own checks."""
    asking = copy(request)
    try:
        url = urlsplit(address)
        asking.resolver_match = match = resolve(url.path)
        asking.method, asking.path, asking.GET = "GET", url.path, QueryDict(url.query)
        is_page = "campaign" in match.kwargs and "since" in asking.GET
        response = match.func(asking, **match.kwargs) if is_page else None
    except (Http404, PermissionDenied, ValueError, SuspiciousOperation, TooMany):
        return None  # the move stands all the same, and the page finds out for itself
    return response if response is not None and "Scarbook-Follows" in response else None


def with_own_changes(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        address = request.headers.get("Scarbook-Page")
        stays = "Scarbook-Moved" in response and not (
            "HX-Redirect" in response or "Location" in response
        )
        if address and stays and (changes := changes_for(request, address)):
            response.status_code = 200
            response.content += DIVIDER + changes.content
            for name, value in changes.items():
                response.setdefault(name, value)
        return response

    return middleware
