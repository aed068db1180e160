from sheets.models.character import COINS, Character, Fate, SheetRow
from sheets.models.gear import Item, Protection
from sheets.models.house_class import HouseClass
from sheets.models.spells import Spell
from sheets.models.wounds import Trauma, Wound

__all__ = [
    "COINS",
    "Character",
    "Fate",
    "HouseClass",
    "Item",
    "Protection",
    "SheetRow",
    "Spell",
    "Trauma",
    "Wound",
]
