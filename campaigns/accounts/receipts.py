"""A plain form counts once, as a move does, however often it is sent.

Put `{% once %}` in the form and `@once()` on its view, and end the view's transaction with
`return done(request, url)`. A repeat is then led to the same place, and changes nothing.

A second tap makes the browser drop the first answer, and any cookie in it. So a session that a
form began is handed out again: to the same browser, until a request shows that it has arrived.
"""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.db import IntegrityError, connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.middleware.csrf import rotate_token
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import salted_hmac

from campaigns.accounts.access import View
from campaigns.accounts.devices import SessionStore
from campaigns.accounts.middleware import LAST_SEEN
from campaigns.accounts.models import Receipt

FIELD = "once"
KEPT = timedelta(hours=1)


class Done(HttpResponseRedirect):
    """The answer of the request that counted."""


class Repeated(Exception):
    """Its twin was quicker. This rolls back what the slower one did."""


def once(*telling: str) -> Callable[[View], View]:
    """The same form with other values in the `telling` fields is a new request."""

    def decorate(view: View) -> View:
        @wraps(view)
        def counted(request: HttpRequest, *arguments: Any, **route: Any) -> HttpResponseBase:
            if earlier := replay(request):
                return earlier
            try:
                response = view(request, *arguments, **route)
            except Repeated:
                resume(request, request.COOKIES.get(settings.SESSION_COOKIE_NAME))
                return replay(request) or HttpResponseRedirect(request.get_full_path())
            if isinstance(response, Done) or FIELD not in request.POST:
                return response
            return replay(request) or response  # a twin may have spent the link meanwhile

        vars(counted)["telling"] = telling
        return counted

    return decorate


def digest(request: HttpRequest, secret: str | None) -> str:
    """Empty unless there is a secret, and the view is one that counts once."""
    view = request.resolver_match and request.resolver_match.func
    telling = getattr(view, "telling", None)
    if not secret or telling is None:
        return ""
    told = [request.path, secret, *map(request.POST.get, telling)]
    return salted_hmac("accounts.Receipt", repr(told), algorithm="sha256").hexdigest()


def form_of(request: HttpRequest) -> str:
    return digest(request, request.POST.get(FIELD))


def browser_of(request: HttpRequest) -> str:
    # Signing in renews this cookie, so only a browser that missed the answer still has it.
    return digest(request, request.COOKIES.get(settings.CSRF_COOKIE_NAME))


def done(request: HttpRequest, location: str) -> Done:
    assert connection.in_atomic_block, "A receipt is stored together with its change."
    if request.POST.get(FIELD):
        assert form_of(request), "The view lacks @once()."
        began = request.session.session_key != request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        if began:
            request.session.pop(LAST_SEEN, None)
            request.session.save()
        try:
            Receipt.objects.create(
                form=form_of(request),
                browser=browser_of(request) if began else "",
                device_id=request.session.session_key or "",
                location=location,
                expires=timezone.now() + KEPT,
            )
        except IntegrityError as error:
            raise Repeated from error
    return Done(location)


def resume(request: HttpRequest, session_key: str | None) -> None:
    request.session = SessionStore(session_key)
    request.user = get_user(request)


def repeat(request: HttpRequest) -> Receipt | None:
    """This device has sent this form before."""
    form = form_of(request)
    receipt = Receipt.objects.filter(form=form).first() if form else None
    return receipt if receipt and receipt.device_id == request.session.session_key else None


def lost_answer(request: HttpRequest) -> Receipt | None:
    """This browser began a session here, and never got its cookie. Reloading the page counts."""
    browser = browser_of(request)
    recent = Receipt.objects.filter(browser=browser, expires__gt=timezone.now())
    receipt = recent.last() if browser else None
    return receipt if receipt and LAST_SEEN not in SessionStore(receipt.device_id) else None


def replay(request: HttpRequest) -> HttpResponse | None:
    if not (receipt := repeat(request)):
        if not (receipt := lost_answer(request)):
            return None
        resume(request, receipt.device_id)
        request.session.modified = True  # which sends the cookie
        rotate_token(request)
    response = HttpResponseRedirect(receipt.location)
    add_never_cache_headers(response)
    return response
