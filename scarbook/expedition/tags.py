from django import template

from campaigns.models import Member
from scarbook.expedition.models import Wanderer

register = template.Library()


@register.filter
def has_wanderer(reader: Member) -> bool:
    return reader.is_gm and Wanderer.visible_to(reader).exists()
