"""The URL table, for tests that walk it."""

from django.urls import URLResolver, get_resolver


def walk(patterns, parameters=()):
    for each in patterns:
        names = (*parameters, *each.pattern.converters)
        if isinstance(each, URLResolver):
            yield from walk(each.url_patterns, names)
        else:
            yield each.name, each.callback, names


ROUTES = list(walk(get_resolver().url_patterns))
IN_CAMPAIGN = [route for route in ROUTES if "campaign" in route[2]]
