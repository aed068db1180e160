from collections.abc import Iterable

from django import template
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString

from campaigns.journal.models import Entry
from campaigns.live.lines import lines
from campaigns.models import Member
from scarbook.notes.names import names_for

register = template.Library()


@register.filter
def linked(text: str, reader: Member) -> SafeString:
    """With a link for each page that it names and the reader may see."""
    return names_for(reader).link(conditional_escape(text))


@register.simple_tag
def log_lines(entries: Iterable[Entry], reader: Member) -> SafeString:
    return lines(entries or (), reader, names_for(reader))
