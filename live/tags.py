from django import template

from live.pages import Changes

register = template.Library()
register.filter(Changes.alters)
