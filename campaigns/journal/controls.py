"""Template tags for fields that save in place. `campaigns.journal.edits` is their other half."""

from typing import Any, cast

from django import template
from django.db.models import Field, TextField
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaigns.journal.tags import to
from campaigns.journal.wording import field_name
from campaigns.models import Row

register = template.Library()


@register.simple_tag
def in_place(row: Row, field: str, place: str = "", heir: Row | None = None) -> SafeString:
    """The attributes of a control that saves by itself.

    `place` tells two copies apart. `heir` gets what is typed if the row is merged into it.
    """
    model = row._meta.model_name
    route = f"edit-{model}"
    url, heirs_url = to(route, row, field), to(route, heir, field) if heir else None
    more = flatatt({"data-adds": field in row.tallies, "data-heir": heirs_url})
    return format_html('id="{}{}-{}-{}" data-edit="{}"{}', place, model, row.pk, field, url, more)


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
