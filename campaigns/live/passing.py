"""What someone is about to do. Like presence it is no move and no entry, and lasts as long as
their socket says so. GMs see it, and can answer with one choice.

The view that draws the tray has checked the person, so it signs what the socket may pass on.
The page keeps the latest answers in a cookie, so they come with every request for a tray.
"""

from typing import Annotated, Any

import msgspec
from django.core.signing import BadSignature, Signer
from django.http import HttpRequest
from django.template.loader import render_to_string

from campaigns.journal import cache
from campaigns.models import Member

LONGEST_WORDS = 120
Passing = dict[str, Any]
Word = Annotated[str, msgspec.Meta(pattern=r"\A[a-z0-9-]{1,40}\Z")]
"""Safe in a cookie, as it stands."""


class Reply(msgspec.Struct):
    key: str
    name: Word
    value: Word


class Said(msgspec.Struct):
    """A page's message. An empty one takes back what it had shared."""

    shares: str | None = None
    words: str = ""
    tells: Reply | None = None


def signer(member_pk: int) -> Signer:
    return Signer(salt=f"passing {member_pk}")


def signed(member: Member, key: str, template: str, context: dict[str, Any]) -> str:
    """`key` is the row's whose `data-passing` element shows it."""
    passing = {"key": key, "template": template, "context": context, "by": member.pk}
    return signer(member.pk).sign_object(passing)


def read(text: str) -> Said | None:
    try:
        return msgspec.json.decode(text, type=Said)
    except (msgspec.MsgspecError, UnicodeError):
        return None


def opened(member_pk: int, said: Said) -> Passing | None:
    try:
        passing: Passing = signer(member_pk).unsign_object(said.shares or "")
    except BadSignature:
        return None
    passing["context"]["words"] = said.words[:LONGEST_WORDS]
    return passing


def answers(request: HttpRequest) -> dict[str, str]:
    """Read what GMs have answered this device, the oldest first. Its holder may have changed it."""
    pairs = (each.partition(":") for each in request.COOKIES.get("told", "").split("|"))
    return {name: value for name, _colon, value in pairs if value}


def drawn(all_passing: list[Passing], reader_pk: int | None) -> dict[str, str]:
    others = (each for each in all_passing if each["by"] != reader_pk)
    return {each["key"]: html_of(each) for each in others}


def html_of(passing: Passing) -> str:
    """Draw it once, although every message to a GM repeats it."""
    key = cache.key("passing", passing["template"], passing["context"])
    return cache.drawn_once(key, lambda: render_to_string(passing["template"], passing["context"]))
