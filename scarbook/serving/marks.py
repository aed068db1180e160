"""Marks every answer as this server's, so that a page can tell it from a proxy's or a portal's.

`static/js/answers.js` is the page's half.
"""

from collections.abc import Callable, Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings

HEADER = "Scarbook-Server"


def marking_answers(application: WSGIApplication) -> WSGIApplication:
    """Wrap the whole application, since some answers are made before any middleware runs."""

    def marked(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start(status: str, headers: list[tuple[str, str]], *error: Any) -> Callable[..., Any]:
            return start_response(status, [*headers, (HEADER, settings.SERVER_MARK)], *error)

        return application(environ, start)

    return marked
