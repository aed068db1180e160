"""Conditions, as they come and go."""

from campaigns.journal.facts import EVERYONE, Count, Event, Facts, Group
from rules.conditions import Unit


class ConditionBegins(Event):
    kind = "condition_begins"
    readers = EVERYONE

    names: list[str]
    condition: str
    left: Count | None
    unit: Unit


class ConditionEnds(Event):
    kind = "condition_ends"
    readers = EVERYONE

    names: list[str]
    condition: str


class Withstood(Event):
    """Those whom a spell did not take."""

    kind = "withstood"
    readers = EVERYONE

    names: list[str]


class ConditionSet(Facts):
    """Its event tells it."""

    kind = "condition_set"
    readers = EVERYONE
    groups = (Group.HARM,)


class ConditionRemoved(ConditionSet):
    kind = "condition_removed"
