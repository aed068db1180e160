"""Armour and other protections: uses that avoid a consequence."""

from enum import StrEnum


class Weight(StrEnum):
    LIGHT = "light"
    MEDIUM = "medium"
    HEAVY = "heavy"


USES = {Weight.LIGHT: 1, Weight.MEDIUM: 2, Weight.HEAVY: 3}
