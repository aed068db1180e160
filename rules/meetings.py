"""Meetings: who is surprised, and what becomes of the foes. `exploring.meeting` rolls for one."""

from collections.abc import Collection
from enum import StrEnum

RUNNING = frozenset({"turned", "fleeing", "terrified"})
"""Of the conditions that keep a foe from attacking, those under which it gets away."""
STILL_FREE = RUNNING | {"charmed"}
"""Those under which it can still defend itself. Any other leaves it helpless."""


class Caught(StrEnum):
    """Why a foe opposes nothing."""

    SURPRISED = "surprised"
    HELPLESS = "helpless"


class Surprise(StrEnum):
    """Who is surprised. A side loses round 1 only if it alone is."""

    NEITHER = "neither"
    PARTY = "party"
    FOES = "foes"
    BOTH = "both"


def surprise(*, party: bool, foes: bool) -> Surprise:
    return list(Surprise)[party + 2 * foes]


class Fate(StrEnum):
    SLAIN = "slain"
    CAPTURED = "captured"
    FLED = "fled"
    OUTWITTED = "outwitted"
    THERE = "there"

    @property
    def is_defeat(self) -> bool:
        return self is not Fate.THERE


def likely_fate(*, is_down: bool, conditions: Collection[str], is_fleeing: bool) -> Fate:
    """Suggest a foe's fate, given the conditions that keep it from attacking.

    One that cannot move does not flee, even when the rest of its band does.
    """
    if is_down:
        return Fate.SLAIN
    if set(conditions) - STILL_FREE:
        return Fate.CAPTURED
    if "charmed" in conditions:
        return Fate.OUTWITTED
    return Fate.FLED if conditions or is_fleeing else Fate.THERE
