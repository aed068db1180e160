from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from chronicle.previously import card

register = template.Library()


@register.simple_tag(takes_context=True)
def previously(context: Any) -> SafeString:
    """Whether it has been put away is the device's own affair, so a cookie holds that."""
    page, request = context["page"], context["request"]
    if not page.everything:
        return SafeString('<div id="previously" data-unchanged></div>')
    is_due = page.session and request.COOKIES.get("previously") != str(page.session.pk)
    html = card(request.campaign, page.session) if is_due else ""
    return format_html('<div id="previously">{}</div>', SafeString(html))
