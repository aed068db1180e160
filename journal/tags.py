import logging
import re
from datetime import datetime
from functools import lru_cache
from typing import Any, cast

from django import template
from django.apps import apps
from django.core.exceptions import FieldDoesNotExist
from django.db.models import Field, TextField
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaigns.models import KEPT_AFTER_DELETION, Member, Row
from journal.fragments import remember, remembered
from journal.models import Entry
from journal.prose import markdown

register = template.Library()
logger = logging.getLogger(__name__)

KIND = re.compile(r"[a-z][a-z0-9_-]{0,39}")
register.filter(markdown)
register.tag(remember)


@lru_cache(maxsize=4096)
def address(name: str, *arguments: Any) -> str:
    return reverse(name, args=arguments)


@register.simple_tag
def to(name: str, row: Row, *arguments: Any) -> str:
    """The address of a route that takes this row."""
    return address(name, row.campaign_id, row.pk, *arguments)  # type: ignore[attr-defined]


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
def days_kept(deleted: datetime) -> int:
    return max(0, (deleted + KEPT_AFTER_DELETION - timezone.now()).days + 1)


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
    parts += [worded(event["kind"], event, "events") for event in facts.get("then", ())]
    if facts.get("real_dice"):
        parts.append(format_html('<p class="hint real-dice">{}</p>', _("Real dice")))
    return SafeString("".join(parts))


@register.simple_tag
def told(entry: Entry, member: Member) -> SafeString:
    """An entry's words for this reader. One move is shown on every screen, and often thrice."""
    return remembered([entry, member.is_gm], lambda: worded(entry.kind, entry.facts_for(member)))


@register.simple_tag
def tick_in_place(row: Row, name: str, place: str = "") -> SafeString:
    return format_html(
        '<label class="tick"><input type="checkbox" {}{}>{}</label>',
        in_place(row, name, place),
        " checked" if getattr(row, name) else "",
        field_name(f"{row._meta.label_lower}.{name}"),
    )


@register.simple_tag
def choose_in_place(row: Row, name: str) -> SafeString:
    field = cast("Field[Any, Any]", row._meta.get_field(name))
    options = [
        (value, " selected" if value == getattr(row, name) else "", text)
        for value, text in field.get_choices(include_blank=field.blank, blank_choice=[("", "–")])
    ]
    return format_html(
        '<label class="field"><span class="label">{}</span><select {}>{}</select></label>',
        field.verbose_name,
        in_place(row, name),
        format_html_join("", '<option value="{}"{}>{}</option>', options),
    )


@register.simple_tag
def write_in_place(row: Row, name: str, placeholder: str = "") -> SafeString:
    field = cast("Field[Any, Any]", row._meta.get_field(name))
    # A browser drops the line break that follows a textarea's tag, and only that one.
    area = '<textarea rows="2" {0} placeholder="{1}">\n{2}</textarea>'
    line = '<input {0} placeholder="{1}" value="{2}" autocomplete="off">'
    control = area if isinstance(field, TextField) else line
    return format_html(
        f'<label class="field"><span class="label">{{3}}</span>{control}</label>',
        *(in_place(row, name), placeholder, getattr(row, name), field.verbose_name),
    )


@register.simple_tag
def number_in_place(row: Row, *names: str) -> SafeString:
    def described(name: str) -> tuple[str, str, str]:
        value = getattr(row, name)
        caption = field_name(f"{row._meta.label_lower}.{name}")
        return in_place(row, name), "" if value is None else f"{value:g}", caption

    return format_html_join(
        "",
        '<label><input class="num" inputmode="numeric" {} value="{}" placeholder="–" '
        'autocomplete="off"><span>{}</span></label>',
        map(described, names),
    )
