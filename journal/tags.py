from typing import Any

from django import template
from django.apps import apps
from django.core.exceptions import FieldDoesNotExist
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.models import Member, Row

register = template.Library()


@register.simple_tag
def to(name: str, row: Row, *arguments: Any) -> str:
    """The address of a route that takes this row."""
    return reverse(name, args=[row.campaign_id, row.pk, *arguments])  # type: ignore[attr-defined]


@register.simple_tag
def in_place(row: Row, field: str, place: str = "") -> SafeString:
    """The attributes of a control that saves by itself. `place` tells two copies apart."""
    model = row._meta.model_name
    url = to(f"edit-{model}", row, field)
    return format_html('id="{}{}-{}-{}" data-edit="{}"', place, model, row.pk, field, url)


@register.filter
def kept_by(row: Row, member: Member) -> bool:
    return row.is_kept_by(member)


@register.filter
def field_name(path: str) -> str:
    """ "sheets.character.xp", in the reader's language."""
    label, _, name = path.rpartition(".")
    try:
        return str(getattr(apps.get_model(label)._meta.get_field(name), "verbose_name", name))
    except (LookupError, ValueError, FieldDoesNotExist):
        return name


@register.simple_tag
def worded(kind: str, facts: dict[str, Any], folder: str = "entries") -> SafeString:
    """Facts as a sentence, then all that followed by itself. The template sees only the facts."""
    parts = [render_to_string(f"{folder}/{kind}.html", facts)]
    parts += [worded(event["kind"], event, "events") for event in facts.get("then", ())]
    return SafeString("".join(parts))
