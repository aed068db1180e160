"""The strip of links at the top of a place that has several pages."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _


class Subtab(NamedTuple):
    label: Promise
    route: str
    beneath: tuple[str, ...] = ()
    """The routes of further pages on which it is the current one."""


PREP = (
    Subtab(_("Adventures"), "adventures", ("read-adventure", "original", "document")),
    Subtab(_("Monsters"), "bestiary"),
    Subtab(_("Encounters"), "encounters", ("forecast",)),
    Subtab(_("Tables"), "tables"),
)
TREASURE = (Subtab(_("Stash"), "stash"), Subtab(_("Shop"), "prices"))
SESSIONS = Subtab(_("Sessions"), "sessions", ("session",))
WORLD = Subtab(_("World"), "notes", ("note",))
RECORDS = (
    Subtab(_("Log"), "log"),
    Subtab(_("Statistics"), "statistics", ("session-statistics",)),
    Subtab(_("Graveyard"), "graveyard"),
)
RULES = (
    Subtab(_("In brief"), "short-rules"),
    Subtab(_("Full rules"), "full-rules"),
    Subtab(_("The odds"), "table-odds"),
)
OF_GMS = (PREP, TREASURE, RULES, (SESSIONS, *RECORDS))
OF_PLAYERS = (TREASURE, RULES, (SESSIONS, WORLD, *RECORDS))


def subtabs_of(route: str, is_gm: bool) -> list[tuple[Subtab, bool]]:
    """List the links that stand above this route's page, each with whether it is current."""
    for strip in OF_GMS if is_gm else OF_PLAYERS:
        links = [(each, route in (each.route, *each.beneath)) for each in strip]
        if any(is_current for _link, is_current in links):
            return links
    return []
