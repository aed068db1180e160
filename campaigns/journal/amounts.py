"""Dice in a field for a count or an amount: "2d6 x 100gp" is rolled, and goes on as a number."""

import re

from django.http import QueryDict

from rules import notation
from rules.dice import Dice
from rules.notation import Mistake
from rules.treasure import COPPER_IN

SIGNED = re.compile(r"([-+−]?)\s*(.*)", re.DOTALL)
ITALIAN = {"mp": "pp", "mo": "gp", "me": "ep", "ma": "sp", "mr": "cp", "px": "xp"}


def rolled(typed: str, dice: Dice, unit: str = "") -> str:
    """Anything else, dice in another unit included, is left for the field to read or refuse."""
    found = SIGNED.fullmatch(typed.strip())
    assert found
    sign, text = found.groups()
    try:
        terms, end = notation.parse(text)
    except Mistake:
        return typed
    said = text[end:].strip(" .").casefold()
    if said and ITALIAN.get(said, said) != unit:
        return typed
    return f"{sign}{max(0, notation.throw(terms, dice).total)}"


def with_dice_rolled(data: QueryDict, dice: Dice, **units: str) -> QueryDict:
    """In the fields for coins, and in those that `units` names, under any prefix."""
    units |= {coin: coin for coin in COPPER_IN}
    copy = data.copy()
    for name in sorted(data):  # real dice are asked for over several requests, in one order
        if (field := name.rpartition("-")[2]) in units:
            copy[name] = rolled(str(data[name]), dice, units[field])
    return copy
