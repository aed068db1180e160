from django import template

from play.party import count_dying

register = template.Library()
register.filter(count_dying)
