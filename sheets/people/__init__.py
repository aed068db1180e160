"""Rolling a name, a look and a former trade, on lists that have a file for each language."""

import tomllib
from collections.abc import Collection
from functools import cache
from importlib.resources import files

from django.utils.translation import get_language

from rules.dice import Dice


@cache
def lists_in(language: str) -> dict[str, list[str]]:
    """Read that language's lists, or else the English ones."""
    own = files(__name__) / f"{language}.toml"
    return tomllib.loads((own if own.is_file() else files(__name__) / "en.toml").read_text("utf-8"))


def pick(dice: Dice, name: str, why: str, taken: Collection[str] = ()) -> str:
    """Roll on one list, leaving out what is taken unless all of it is."""
    rows = lists_in(get_language())[name]
    rows = [each for each in rows if each not in taken] or rows
    (face,) = dice.roll(len(rows), why=why)
    return rows[face - 1]


def roll_name(dice: Dice, others: Collection[str] = ()) -> str:
    """Roll a name that shares no word with those of the other characters."""
    taken = {word for name in others for word in name.split()}
    return " ".join(pick(dice, name, "name", taken) for name in ("given_names", "bynames"))


def roll_look(dice: Dice) -> str:
    return ", ".join(pick(dice, name, "look") for name in ("builds", "features", "clothes"))


def roll_trade(dice: Dice) -> str:
    return pick(dice, "trades", "trade")
