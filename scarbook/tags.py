"""Small drawings that any template may use."""

from functools import lru_cache

import segno
from django import template
from django.conf import settings
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from campaigns.accounts import devices, language, receipts
from campaigns.accounts.models import new_token

register = template.Library()


@register.simple_tag
@lru_cache(maxsize=256)
def icon(name: str, css: str = "icon") -> SafeString:
    return format_html('<svg class="{}" aria-hidden="true"><use href="#i-{}"/></svg>', css, name)


@register.simple_tag
def marks(shape: str, total: int, spent: int, last: str = "") -> SafeString:
    """A row of small boxes, shields or circles. Inked in means spent."""
    drawn = (
        icon(last if last and box == total - 1 else shape, "mark spent" if box < spent else "mark")
        for box in range(total)
    )
    return mark_safe(f'<span class="marks">{"".join(drawn)}</span>')


@register.simple_tag
@lru_cache(maxsize=32)
def qr_code(url: str, title: str) -> SafeString:
    code = segno.make(url, micro=False)
    return mark_safe(code.svg_inline(omitsize=True, svgclass="qr", light="#fff", title=title))


@register.filter
def up_to(count: int) -> range:
    return range(1, count + 1)


@register.filter
def negated(value: object) -> bool:
    return not value


@register.simple_tag
def language_choices(request: HttpRequest) -> list[tuple[str, str, bool]]:
    """Each language goes by its own name, so that anyone can find theirs."""
    chosen = language.offered(request.COOKIES.get(language.COOKIE))
    choices = [*settings.LANGUAGES, ("", _("Same as the browser"))]
    return [(code, name, code == chosen) for code, name in choices]


@register.simple_tag
def once() -> SafeString:
    return format_html('<input type="hidden" name="{}" value="{}">', receipts.FIELD, new_token())


@register.filter
def way_back(request: HttpRequest) -> str:
    """The address that shows this page again, if there is one."""
    view = request.resolver_match and request.resolver_match.func
    return "" if getattr(view, "posted", False) else request.get_full_path()


@register.filter
def is_known(request: HttpRequest) -> bool:
    """Tell whether the device is signed in or has knocked. Early middleware cannot know."""
    return hasattr(request, "user") and devices.device_of(request).is_known


register.filter(devices.is_last_way_in)
