from sheets.models.character import DEPARTED, OVERRIDES, Character, Fate, SheetRow
from sheets.models.gear import Item, Protection
from sheets.models.house_class import HouseClass
from sheets.models.purse import COINS, Purse, Stash
from sheets.models.spells import Spell
from sheets.models.wounds import Trauma, Wound

__all__ = [
    "COINS",
    "DEPARTED",
    "OVERRIDES",
    "Character",
    "Fate",
    "HouseClass",
    "Item",
    "Protection",
    "Purse",
    "SheetRow",
    "Spell",
    "Stash",
    "Trauma",
    "Wound",
]
