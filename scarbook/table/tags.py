from django import template

from scarbook.table import seats

register = template.Library()
register.simple_tag(seats.other_devices)
