from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

Handler = Callable[[HttpRequest], HttpResponse]


def stay_signed_in(get_response: Handler) -> Handler:
    """Renew the cookie once a month: for most players it is the only credential."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.session.accessed and settings.SESSION_COOKIE_NAME in request.COOKIES:
            month = f"{timezone.now():%Y-%m}"
            if request.user.is_authenticated and request.session.get("renewed") != month:
                request.session["renewed"] = month
        return response

    return middleware
