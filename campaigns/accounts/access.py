"""Every route declares who may use it. A test fails any route that does not."""

from collections.abc import Callable
from enum import Enum, auto
from functools import wraps
from typing import Any, NamedTuple

from django.contrib.auth import REDIRECT_FIELD_NAME
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponseBase
from django.views.decorators.http import require_POST
from django_htmx.middleware import HtmxDetails

from campaigns.accounts.devices import device_of
from campaigns.accounts.models import Person
from campaigns.accounts.rates import WRONG_LINKS, address_of

View = Callable[..., HttpResponseBase]


class Policy(Enum):
    ANYONE = auto()
    KNOWN_DEVICE = auto()
    """One that is signed in, or has knocked at a table. It may have a seat and no account."""
    SIGNED_IN = auto()
    MEMBER = auto()
    KEEPER = auto()
    """A GM, or the player whose row it is."""
    GM = auto()


class Request(HttpRequest):
    htmx: HtmxDetails
    LANGUAGE_CODE: str


class SignedInRequest(Request):
    user: Person


def declare(view: View, policy: Policy, **facts: Any) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, *arguments: Any, **route: Any) -> HttpResponseBase:
        response = view(request, *arguments, **route)
        # Back must not show a sheet as it was, and no shared cache may keep one.
        response.setdefault("Cache-Control", "private, no-store")
        return response

    vars(guarded).update(policy=policy, **facts)
    return guarded


def anyone(view: View) -> View:
    return declare(view, Policy.ANYONE)


def without_path_in_referrers(response: HttpResponseBase) -> HttpResponseBase:
    # With "no-referrer", browsers would post forms without the origin that CSRF checks.
    response["Referrer-Policy"] = "strict-origin"
    return response


def anyone_with_the_link(view: View) -> View:
    """For a path that holds a token. Wrong ones are counted, and no referrer repeats it."""

    @wraps(view)
    def guarded(request: HttpRequest, token: str) -> HttpResponseBase:
        WRONG_LINKS.check(address_of(request))
        response = view(request, token)
        if response.status_code in (404, 410):
            WRONG_LINKS.spend(address_of(request))
        return without_path_in_referrers(response)

    return anyone(guarded)


def signed_in(view: View) -> View:
    # Signing in leads back by GET, which a view that only takes posts would refuse.
    back = None if getattr(view, "posted", False) else REDIRECT_FIELD_NAME
    return declare(login_required(view, redirect_field_name=back), Policy.SIGNED_IN)


def known_device(view: View) -> View:
    for_people = signed_in(view)

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponseBase:
        return (view if device_of(request).is_known else for_people)(request)

    return declare(guarded, Policy.KNOWN_DEVICE)


class Upload(NamedTuple):
    largest: Callable[[], int]
    """In bytes."""
    creates_campaign: bool


def takes_file(
    largest: Callable[[], int], *, creates_campaign: bool = False
) -> Callable[[View], View]:
    """Let a view's requests be larger than the usual limit, and run them apart from the moves."""

    def decorate(view: View) -> View:
        vars(view)["upload"] = Upload(largest, creates_campaign)
        return view

    return decorate


def posted_only(view: View) -> View:
    """Django's `require_POST`, and a note that no link may lead here."""
    guarded = require_POST(view)
    vars(guarded)["posted"] = True
    return guarded
