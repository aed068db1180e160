"""The language is the person's choice, or else their browser's.

A cookie repeats the choice for pages that never look up who is reading.
"""

from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import translation

from campaigns.accounts.access import Policy, View, anyone, posted_only
from campaigns.accounts.middleware import Handler
from campaigns.accounts.models import Person
from campaigns.common.forms import path_in

COOKIE = settings.LANGUAGE_COOKIE_NAME


def offered(code: str | None) -> str:
    return code if code and code in dict(settings.LANGUAGES) else ""


def remember(request: HttpRequest, code: str) -> None:
    request.COOKIES[COOKIE] = code
    request.LANGUAGE_CODE = translation.get_language_from_request(request)
    translation.activate(request.LANGUAGE_CODE)


class OwnLanguage:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        before = request.COOKIES.get(COOKIE, "")
        response = self.get_response(request)
        if (code := request.COOKIES.get(COOKIE, "")) != before:
            age = settings.SESSION_COOKIE_AGE if code else 0
            response.set_cookie(COOKIE, code, max_age=age, httponly=True, samesite="Lax")
        return response

    def process_view(self, request: HttpRequest, view: View, *arguments: Any) -> None:
        """Every other policy fetches the person anyway, so this costs no query."""
        public = getattr(view, "policy", Policy.ANYONE) is Policy.ANYONE
        if not public and request.user.is_authenticated:
            code = offered(request.user.language)
            if code != request.COOKIES.get(COOKIE, ""):
                remember(request, code)


@anyone
@posted_only
def choose(request: HttpRequest) -> HttpResponse:
    code = offered(request.POST.get("language"))
    remember(request, code)
    if request.user.is_authenticated:
        Person.objects.filter(pk=request.user.pk).update(language=code)
    return redirect(path_in(request.POST) or "start")


@receiver(user_logged_in)
def keep_choice(request: HttpRequest, user: Person, **_: Any) -> None:
    """What was chosen on the invite or the sign-in page goes on after it."""
    if not user.language and (code := offered(request.COOKIES.get(COOKIE))):
        user.language = code
        user.save(update_fields=["language"])
