from django import template

from scarbook.table import places, seats, subtabs

register = template.Library()
register.simple_tag(seats.other_devices)
register.filter(places.place_of)
register.filter(subtabs.subtabs_of)
