"""The five places of a GM and the five of a player, and which pages each one holds."""

JOURNAL = ("sessions", "session", "log", "statistics", "session-statistics", "graveyard")
WORLD = ("notes", "note")
RULES = ("short-rules", "full-rules", "table-odds")
APART = {"settings": ("table", "invite"), "search": ("search",)}
OF_GMS = APART | {
    "play": ("party", "sheet", "new-character", "upload"),
    "prep": (
        "adventures",
        "read-adventure",
        "original",
        "document",
        "bestiary",
        "encounters",
        "forecast",
        "tables",
    ),
    "world": WORLD,
    "treasure": ("stash", "prices"),
    "journal": JOURNAL,
    "settings": (*APART["settings"], *RULES),
}
OF_PLAYERS = APART | {
    "me": ("sheet", "new-character", "upload"),
    "pack": ("stash", "prices"),
    "party": ("party",),
    "journal": (*JOURNAL, *WORLD),
    "rules": RULES,
}


def place_of(route: str, is_gm: bool) -> str:
    """Name the place that holds the page with this route's name."""
    places = OF_GMS if is_gm else OF_PLAYERS
    return next((place for place, routes in places.items() if route in routes), "")
