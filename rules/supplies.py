"""What a thing is for, guessed from its name in English or Italian."""

import re
from enum import StrEnum
from functools import lru_cache


class Supply(StrEnum):
    POTION = "potion"
    SCROLL = "scroll"
    WAND = "wand"
    OIL = "oil"
    LANTERN = "lantern"
    TORCH = "torch"
    RATION = "ration"


MAGICAL = (Supply.POTION, Supply.SCROLL, Supply.WAND)

# The first that fits counts: "Lantern oil" is oil, and "Wand of torches" a wand.
NAMES = {
    Supply.POTION: r"potions?|elixirs?|philt(?:er|re)s?|pozion[ei]|elisir|filtr[oi]",
    Supply.SCROLL: r"scrolls?(?! (?:case|tube))|pergamen[ae]",
    Supply.WAND: r"wands?|(?:staff|rod) of|bacchett[ae]|(?:bastone|verga) d\w+",
    Supply.OIL: r"oil(?! (?:of|lamp|lantern|painting))|(?<!\ba )(?<!\bad )olio",
    Supply.LANTERN: r"lantern[aes]?|lamps?|lampad[ae]",
    Supply.TORCH: r"torch(?:es)?|torc(?:ia|i?e)|fiaccol[ae]",
    Supply.RATION: r"rations?|razion[ei]|provviste|viveri",
}
HEALS = re.compile(r"\b(?:heal|guari|curativ|cura\b)", re.IGNORECASE)


@lru_cache(maxsize=1024)
def supply(name: str) -> Supply | None:
    fitting = (each for each, words in NAMES.items() if re.search(rf"(?i)\b(?:{words})\b", name))
    return next(fitting, None)
