"""Template tags that turn an entry's facts into words, in the reader's language."""

import logging
import re
from typing import Any

from django import template
from django.apps import apps
from django.core.exceptions import FieldDoesNotExist
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaigns.models import Member
from journal.models import Entry

register = template.Library()
logger = logging.getLogger(__name__)

KIND = re.compile(r"[a-z][a-z0-9_-]{0,39}")


@register.simple_tag
def worded(kind: str, facts: dict[str, Any], folder: str = "entries") -> SafeString:
    """Facts as a sentence, then all that followed by itself. The template sees only the facts.

    An imported entry may hold anything, and one that makes no sense must not take the page down.
    """
    try:
        return sentence(kind, facts, folder)
    except Exception as error:
        logger.warning("Could not word an entry: %s", type(error).__name__)
        return format_html('<p class="hint">{}</p>', _("An entry that cannot be shown."))


def sentence(kind: str, facts: dict[str, Any], folder: str) -> SafeString:
    if not KIND.fullmatch(kind):
        raise ValueError("A kind is a word, and never a path.")
    parts = [render_to_string(f"{folder}/{kind}.html", facts)]
    followed = (worded(event["kind"], event, "events") for event in facts.get("then", ()))
    parts += dict.fromkeys(followed)  # the same sentence is said once
    if facts.get("real_dice"):
        parts.append(format_html('<p class="hint real-dice">{}</p>', _("Real dice")))
    return SafeString("".join(parts))


@register.filter
def facts_for(entry: Entry, member: Member) -> dict[str, Any]:
    return entry.facts_for(member)


@register.filter
def field_name(path: str) -> str:
    """ "sheets.character.xp", in the reader's language."""
    label, _, name = path.rpartition(".")
    try:
        return str(getattr(apps.get_model(label)._meta.get_field(name), "verbose_name", name))
    except (LookupError, ValueError, FieldDoesNotExist):
        return name
