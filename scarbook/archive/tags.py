from django import template

from scarbook.table.moves.people import former_players

register = template.Library()
register.simple_tag(former_players)
