"""The session engine. A session is a `Device`, so that its person can see it and end it."""

from datetime import UTC, datetime
from typing import Any, cast

from django.contrib.auth import SESSION_KEY, logout
from django.contrib.auth.signals import user_logged_in
from django.contrib.sessions.backends import db
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal, receiver
from django.http import HttpRequest

from accounts.models import Device, Person

MOST_DEVICES = 50
NEVER = datetime(9000, 1, 1, tzinfo=UTC)

# Browsers also name those that they descend from, so the first match counts.
BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "CriOS": "Chrome",
    "Chrome": "Chrome",
    "Safari": "Safari",
}
SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "Windows": "Windows",
    "CrOS": "ChromeOS",
    "Macintosh": "Mac",
    "Linux": "Linux",
}

signed_out = Signal()
"""Some of a `person`'s devices are gone."""


class SessionStore(db.SessionStore):
    @classmethod
    def get_model_class(cls) -> type[Device]:
        return Device

    def create_model_instance(self, data: dict[str, Any]) -> Device:
        device = cast(Device, super().create_model_instance(data))
        device.person_id, device.browser = data.get(SESSION_KEY), data.get("browser", "")
        # A clock that is far ahead would end the session, and Django would delete its cookie.
        # The browser lets that expire, and housekeeping clears the devices that stay away.
        device.expire_date = NEVER
        return device


def browser_of(request: HttpRequest) -> str:
    agent = request.headers.get("User-Agent", "")
    found = (
        next((name for sign, name in names.items() if sign in agent), "")
        for names in (BROWSERS, SYSTEMS)
    )
    return " · ".join(filter(None, found))


@transaction.atomic
def sign_out(person: Person, devices: QuerySet[Device]) -> None:
    if devices.delete()[0]:
        signed_out.send(Device, person=person)


def sign_out_here(request: HttpRequest) -> None:
    person = cast(Person, request.user)
    sign_out(person, person.devices.filter(pk=request.session.session_key))
    logout(request)


@receiver(user_logged_in)
def note_device(request: HttpRequest, user: Person, **_: Any) -> None:
    """Past the limit, the device that was seen longest ago makes room."""
    request.session["browser"] = browser_of(request)
    others = user.devices.exclude(pk=request.session.session_key)
    if oldest := list(others.values_list("pk", flat=True)[MOST_DEVICES - 1 :]):
        sign_out(user, others.filter(pk__in=oldest))


def is_last_way_in(request: HttpRequest) -> bool:
    """Whether ending this session would lock its person out."""
    person = request.user
    if not isinstance(person, Person) or person.username:
        return False
    return not person.devices.exclude(pk=request.session.session_key).exists()


def needs_warning(request: HttpRequest) -> bool:
    """For a form that holds `accounts/last_device.html`, and whose tick is not set."""
    return "warns" in request.POST and "sure" not in request.POST and is_last_way_in(request)
