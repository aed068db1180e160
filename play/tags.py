from fractions import Fraction

from django import template

from play.party import dying
from sheets.models import Character

register = template.Library()
register.filter(dying)


@register.filter
def save_chance(character: Character, save: str) -> Fraction:
    return character.target(save).chance
