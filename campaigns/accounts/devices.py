"""The session engine. A session is a `Device`, so that its person can see it and end it."""

from datetime import UTC, datetime
from typing import Any, cast

from django.contrib.auth import SESSION_KEY, login, logout
from django.contrib.auth.signals import user_logged_in
from django.contrib.sessions.backends import db
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal, receiver
from django.http import HttpRequest

from campaigns.accounts.models import Device, Person, new_token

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
"""Sent with the `devices` that are gone."""


class SessionStore(db.SessionStore):
    @classmethod
    def get_model_class(cls) -> type[Device]:
        return Device

    def create_model_instance(self, data: dict[str, Any]) -> Device:
        device = cast(Device, super().create_model_instance(data))
        device.person_id, device.browser = data.get(SESSION_KEY), data.get("browser", "")
        device.generation, device.tag = data.get("generation", 0), data.get("tag", "")
        # A clock that is far ahead would end the session, and Django would delete its cookie.
        # The browser lets that expire, and housekeeping clears the devices that stay away.
        device.expire_date = NEVER
        return device


def device_of(request: HttpRequest) -> Device:
    """Describe the request's device from its session, with no further query."""
    return Device(
        person_id=request.user.pk,  # first, since it empties a session that no longer holds
        session_key=request.session.session_key or "",
        generation=request.session.get("generation", 0),
        tag=request.session.get("tag", ""),
    )


def tag(request: HttpRequest) -> str:
    """Return the device's tag. The first call makes one, and a session if there is none."""
    if "tag" not in request.session:
        request.session.update({"tag": new_token(), "browser": browser_of(request)})
        request.session.save()
    return str(request.session["tag"])


def browser_of(request: HttpRequest) -> str:
    agent = request.headers.get("User-Agent", "")
    found = (
        next((name for sign, name in names.items() if sign in agent), "")
        for names in (BROWSERS, SYSTEMS)
    )
    return " · ".join(filter(None, found))


def sign_in(request: HttpRequest, person: Person, generation: int = 0) -> None:
    login(request, person)
    request.session["generation"] = max(generation, request.session.get("generation", 0))


@transaction.atomic
def sign_out(devices: QuerySet[Device]) -> None:
    if gone := list(devices):
        devices.delete()
        signed_out.send(Device, devices=gone)


def sign_out_here(request: HttpRequest) -> None:
    sign_out(Device.objects.filter(pk=request.session.session_key))
    logout(request)


@receiver(user_logged_in)
def note_device(request: HttpRequest, user: Person, **_: Any) -> None:
    """Past the limit, the device that was seen longest ago makes room."""
    request.session["browser"] = browser_of(request)
    others = user.devices.exclude(pk=request.session.session_key)
    if oldest := list(others.values_list("pk", flat=True)[MOST_DEVICES - 1 :]):
        sign_out(others.filter(pk__in=oldest))


def is_last_way_in(request: HttpRequest) -> bool:
    """Whether ending this session would lock its person out."""
    person = request.user
    if not isinstance(person, Person) or person.username:
        return False
    return not person.devices.exclude(pk=request.session.session_key).exists()


def needs_warning(request: HttpRequest) -> bool:
    """For a form that holds `accounts/last_device.html`, and whose tick is not set."""
    return "warns" in request.POST and "sure" not in request.POST and is_last_way_in(request)
