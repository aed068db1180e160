"""A move's answer brings its own page up to date, which saves the mover a round trip."""

from io import BytesIO
from urllib.parse import urlsplit

from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpRequest, HttpResponse

from campaigns.accounts.middleware import Handler

DIVIDER = b"<!--changes-->"


def request_for(address: str, move: HttpRequest) -> HttpRequest | None:
    """Make the request that the mover's page would now send, if the address is such a page's."""
    url = urlsplit(address) if address.startswith("/c/") and address.isascii() else None
    if url is None:
        return None
    asked = {"REQUEST_METHOD": "GET", "PATH_INFO": url.path, "QUERY_STRING": url.query}
    request = WSGIRequest(move.META | asked | {"wsgi.input": BytesIO(), "CONTENT_LENGTH": "0"})
    return request if "since" in request.GET else None


def with_own_changes(get_response: Handler) -> Handler:
    """Send that request through the rest of the stack, and append its answer to the move's."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        leaves = "HX-Redirect" in response or "Location" in response
        if "Scarbook-Moved" not in response or leaves:
            return response
        if asking := request_for(request.headers.get("Scarbook-Page", ""), request):
            changes = get_response(asking)
            if "Scarbook-Follows" in changes:  # or else the page finds out for itself
                response.status_code = 200
                response.content += DIVIDER + changes.content
                response["Content-Length"] = len(response.content)
                for name, value in changes.items():
                    response.setdefault(name, value)
        return response

    return middleware
