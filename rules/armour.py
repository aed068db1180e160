"""Armour and other protections: uses that avoid a consequence."""

from enum import StrEnum


class Weight(StrEnum):
    LIGHT = "light"
    MEDIUM = "medium"
    HEAVY = "heavy"


USES = {Weight.LIGHT: 1, Weight.MEDIUM: 2, Weight.HEAVY: 3}


def outright_loss(left: int, *, effective: bool) -> int:
    """What a blow costs armour that it is effective against, unless a save avoids it."""
    return min(left, 1) if effective else 0


def cost_to_absorb(*, effective: bool) -> int:
    """The outright loss, and then the use that avoids the blow."""
    return 2 if effective else 1
