from django import template
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString

from campaigns.models import Member
from scarbook.notes.names import names_for

register = template.Library()


@register.filter
def linked(text: str, reader: Member) -> SafeString:
    """With a link for each page that it names and the reader may see."""
    return names_for(reader).link(conditional_escape(text))


@register.filter
def has_notes(reader: Member) -> bool:
    return bool(names_for(reader).pages)
