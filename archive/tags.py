from django import template

from play.moves.people import former_players

register = template.Library()
register.simple_tag(former_players)
