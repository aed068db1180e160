import time
from collections.abc import Callable

from django.conf import settings
from django.contrib.sessions.backends.base import UpdateError
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from campaigns.accounts.devices import device_of

Handler = Callable[[HttpRequest], HttpResponse]

LAST_SEEN = "renewed"


def stay_signed_in(get_response: Handler) -> Handler:
    """Renew the cookie once a day: for most players it is the only credential.

    That save is also what tells when a device was last seen, and that its cookie has arrived.
    """
    not_before = 0.0

    def renew(request: HttpRequest, today: str) -> None:
        """It can wait, so a database that takes no writes must not cost anyone their page."""
        nonlocal not_before
        modified, request.session[LAST_SEEN] = request.session.modified, today
        try:
            request.session.save()
        except (DatabaseError, UpdateError):
            request.session.modified, not_before = modified, time.monotonic() + 60

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code >= 500 or time.monotonic() < not_before:
            return response
        sent = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        if request.session.accessed and sent and sent == request.session.session_key:
            today = f"{timezone.now():%Y-%m-%d}"
            if device_of(request).is_known and request.session.get(LAST_SEEN) != today:
                renew(request, today)
        return response

    return middleware
