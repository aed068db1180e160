"""A page that an earlier release drew has that release's scripts and styles, so it must reload."""

from functools import cache
from hashlib import blake2b
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template import engines

from campaigns.accounts.middleware import Handler

HEADER = "Scarbook-Release"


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
        response = get_response(request)
        if "since" in request.GET and "Scarbook-At" in response and response.status_code == 200:
            response[HEADER] = current()
        return response

    return middleware
