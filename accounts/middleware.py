from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

Handler = Callable[[HttpRequest], HttpResponse]


def stay_signed_in(get_response: Handler) -> Handler:
    """Renew the cookie once a day: for most players it is the only credential.

    That save is also what tells when a device was last seen.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.session.accessed and settings.SESSION_COOKIE_NAME in request.COOKIES:
            today = f"{timezone.now():%Y-%m-%d}"
            if request.user.is_authenticated and request.session.get("renewed") != today:
                request.session["renewed"] = today
        return response

    return middleware
