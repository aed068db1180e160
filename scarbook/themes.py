"""Light or dark, for one device. The page arrives in its theme, so the other never flashes."""

from django import template
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, resolve_url
from django.template import Context

from campaigns.accounts.access import known_device, posted_only
from campaigns.common.forms import path_in

COOKIE = "scarbook-theme"
register = template.Library()


def known(theme: str | None) -> str:
    return theme if theme in ("light", "dark") else "device"


@register.simple_tag(takes_context=True)
def chosen_theme(context: Context) -> str:
    request = context.get("request")
    return known(request.COOKIES.get(COOKIE) if request else None)


@known_device
@posted_only
def choose(request: HttpRequest) -> HttpResponse:
    back = path_in(request.POST) or resolve_url("account")
    response = redirect(f"{back}#theme")
    theme = known(request.POST.get("theme"))
    response.set_cookie(COOKIE, theme, max_age=settings.SESSION_COOKIE_AGE, samesite="Lax")
    return response
