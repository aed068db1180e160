"""What a consequence is, what resisting it costs, and how it ends."""

from enum import StrEnum

from rules import stress
from rules.actions import Action
from rules.saves import Save


class Harm(StrEnum):
    """What taking the consequence means."""

    WOUND = "wound"
    SPELL = "spell"
    AMMUNITION = "ammunition"
    STORY = "story"


class Ending(StrEnum):
    SAVED = "saved"
    ABSORBED = "absorbed"
    TAKEN = "taken"
    WAIVED = "waived"


def likely_harm(action: Action, *, opposed: bool) -> Harm:
    """A suggestion: words and missiles seldom draw the roller's own blood."""
    if action is Action.SHOOT and not opposed:
        return Harm.AMMUNITION
    return Harm.STORY if action in (Action.THREATEN, Action.BARGAIN, Action.LORE) else Harm.WOUND


def likely_save(harm: Harm) -> Save:
    return Save.SPELLS if harm is Harm.SPELL else Save.WOUNDS


def save_cost(*, hard: bool, failed: int, has_stress: bool = True) -> int | None:
    """The stress that the next save costs, or None if there is no save to be had."""
    if not has_stress:
        return None if hard or failed else 0
    if failed == 0:
        return stress.RESIST if hard else 0
    return stress.REROLL if failed == 1 else None
