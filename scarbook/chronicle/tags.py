from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from scarbook.chronicle.previously import HURTS, card

register = template.Library()


@register.simple_tag(takes_context=True)
def previously(context: Any) -> SafeString:
    """Whether it has been put away is the device's own affair, so a cookie holds that."""
    page, request = context["page"], context["request"]
    is_due = page.session and request.COOKIES.get("previously") != str(page.session.pk)
    html = card(request.campaign, page.session) if is_due else ""
    if html:
        page.follows.update(HURTS)
    if html and not page.lacks(page.stamps.latest(HURTS)):
        return SafeString('<div id="previously" data-unchanged></div>')
    return format_html('<div id="previously">{}</div>', SafeString(html))
