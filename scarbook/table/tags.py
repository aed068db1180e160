from django import template

from scarbook.table import places, seats

register = template.Library()
register.simple_tag(seats.other_devices)
register.filter(places.place_of)
