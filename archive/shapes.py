"""What the models leave to the moves: the inside of JSON fields, and numbers that pages count out.

A shape is a type, a range, a set of texts, None, a tuple of alternatives, a list with the shape
of its items, or a dict with the shapes of the keys that it must have.
"""

from typing import Any

from foes.models import Figure
from journal.models import Entry
from play.models import Consequence
from rules import actions
from rules.actions import Action
from rules.classes import HIGHEST_LEVEL
from rules.rolls import Outcome
from rules.saves import Save
from rules.stakes import Danger, Effect, Push
from sheets.models import Character, Protection, Spell

D20 = range(1, 21)
SCORE = range(-100, 101)
NOTHING = (None, {""})

FIELDS: dict[tuple[type, str], Any] = {
    (Character, "classes"): [{"class": str, "level": range(1, HIGHEST_LEVEL + 1)}],
    (Character, "stress_boxes"): range(1, 101),
    (Character, "swaps_left"): range(actions.SWAPS + 1),
    (Protection, "uses"): range(101),
    (Spell, "level"): range(21),
    (Spell, "heals"): range(21),
    (Figure, "taken"): range(1001),
    (Figure, "spent"): {str: range(1001)},
    (Consequence, "failed"): [D20],
    (Entry, "touched"): [str],
}

OPPOSITION = (None, {"number": (None, SCORE), "is_save": bool})
READING = {
    "action": set(Action),
    "stated": {"effect": (*NOTHING, set(Effect)), "danger": (*NOTHING, set(Danger))},
    "push": (*NOTHING, set(Push)),
    "opposition": OPPOSITION,
    "outcome": set(Outcome),
    "threshold": SCORE,
    "own": D20,
    "other": D20,
    "hits": range(101),
    "weapon": bool,
    "words": str,
}
SAVE: dict[str, Any] = {
    "succeeds": bool,
    "again": bool,
    "target": {"number": SCORE},
    "cost": range(101),
}
FACTS: dict[str, Any] = {
    "roll": READING,
    "amended": READING,
    "save": SAVE | {"save": set(Save)},
    "resisted": SAVE,
    "struck": {"blows": range(10_000)},
    "treasure": {"value": (float, range(10**18))},
    "taken": {"harm": str, "severity": str},
}
"""The facts that moves and sums rest on. The rest are read by `worded`, or inside
`Entry.skipped_if_garbled`."""


def fits(value: Any, shape: Any) -> bool:
    match shape:
        case None:
            return value is None
        case type():
            return isinstance(value, shape)
        case range():
            return type(value) is int and value in shape
        case set():
            return isinstance(value, str) and value in shape
        case tuple():
            return any(fits(value, each) for each in shape)
        case [item]:
            return isinstance(value, list) and all(fits(each, item) for each in value)
    if not isinstance(value, dict):
        return False
    if str in shape:  # any keys
        return all(fits(each, shape[str]) for each in value.values())
    return all(key in value and fits(value[key], each) for key, each in shape.items())


def facts_fit(kind: str, facts: dict[str, Any]) -> bool:
    if kind == "fight_ended" and not fits(facts.get("xp", 0), range(10**18)):  # GMs alone have it
        return False
    # The scene looks for an opposition in every kind of act.
    return fits(facts, FACTS.get(kind, dict)) and fits(facts.get("opposition"), OPPOSITION)
