"""Requests come in UTF-8, as every page of ours sends them."""

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.utils.translation import gettext as _

ANOTHER_CHARSET = re.compile(r';\s*(charset\s*=(?!\s*"?utf-?8"?\s*(;|$))|[^;=]*\*\s*=)', re.I)


def only_utf_8(application: WSGIApplication) -> WSGIApplication:
    """Django reads fields in any codec that a request names, before any middleware runs.
    Some are not for text, and some yield lone surrogates, which no database stores."""

    def guarded(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not ANOTHER_CHARSET.search(environ.get("CONTENT_TYPE", "")):
            return application(environ, start_response)
        start_response("400 Bad Request", [("Content-Type", "text/plain; charset=utf-8")])
        return [_("That request was too large or malformed.").encode()]

    return guarded
