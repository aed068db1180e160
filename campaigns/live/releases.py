"""A page that an earlier release drew has that release's scripts and styles, so it must reload."""

from functools import cache
from hashlib import blake2b
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template import engines
from django_htmx.http import HttpResponseClientRefresh

from campaigns.accounts.middleware import Handler

HEADER = "Scarbook-Release"
ASKS_TO_RELOAD = b'<p id="offline" hidden hx-get="/healthz" hx-trigger="load, every 3s"></p>'
"""Release 0.1's script knows no such header. But it puts any element in the place of its
namesake, saves what is being typed before any request, and lets htmx reload the page."""


@cache
def current() -> str:
    """A digest, not the version: a clone is upgraded by any commit."""
    digest = blake2b(digest_size=6)
    for folder in map(Path, (*settings.STATICFILES_DIRS, *engines["django"].dirs)):
        for file in sorted(folder.rglob("*")):
            if file.suffix in (".js", ".css", ".html"):
                digest.update(file.read_bytes())
    return digest.hexdigest()


def tell_open_pages(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.headers.get("HX-Trigger") == "offline":
            return HttpResponseClientRefresh()
        response = get_response(request)
        if "since" in request.GET and "Scarbook-At" in response and response.status_code == 200:
            response[HEADER] = current()
            from_the_first = "HX-Request" in request.headers and HEADER not in request.headers
            if from_the_first and not response.streaming:
                response.content += ASKS_TO_RELOAD
        return response

    return middleware
