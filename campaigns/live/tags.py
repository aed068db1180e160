from typing import Any

from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.utils.module_loading import import_string
from django.utils.safestring import SafeString

from campaigns.journal.kept import kept
from campaigns.live import lines, regions, releases
from campaigns.models import Member, Row

register = template.Library()
register.simple_tag(lines.told)
register.simple_tag(releases.current, name="release")


@register.simple_tag
def server_mark() -> str:
    return settings.SERVER_MARK


@register.simple_tag(takes_context=True)
def region(context: Any, name: str, rows: Row | list[Row] | None = None) -> SafeString:
    """See `campaigns.live.regions.Region`."""
    page = context["page"]
    rows = page.member.campaign if rows is None else rows
    drawn = regions.draw(
        import_string(name), page.member, [rows] if isinstance(rows, Row) else list(rows)
    )
    page.follows.update(*(each.follows for each in drawn))
    shown = []
    for each in drawn:
        placeholder = each.placeholder  # always, so that a region with no id fails when first drawn
        shown.append(each.html if page.lacks(each.stamp) else placeholder)
    return SafeString("\n".join(shown))


@kept
def drawn(reader: Member, name: str, given: dict[str, Any]) -> str:
    return render_to_string(name, regions.common_context(reader) | given)


@register.simple_tag(takes_context=True)
def kept_include(context: Any, name: str, /, **given: Any) -> SafeString:
    """Include a template with `campaign`, `reader`, `is_gm` and these values only.

    It is drawn again when one of them differs, or a table that it queried has changed.
    """
    return SafeString(drawn(context.get("reader") or context["request"].member, name, given))
