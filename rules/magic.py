"""Spells: which are rolled, and with what."""

from dataclasses import dataclass
from enum import StrEnum

from rules.actions import Action
from rules.saves import Save

HIGHEST_SPELL_LEVEL = 9


class Tradition(StrEnum):
    ARCANE = "arcane"
    DIVINE = "divine"

    @property
    def action(self) -> Action:
        return Action.LORE if self is Tradition.ARCANE else Action.BARGAIN


@dataclass(frozen=True)
class Formula:
    """A spell as a list has it."""

    key: str
    level: int
    save: Save | None = None
    heals: int = 0
    """The steps by which it eases a wound."""
    reverses: str = ""
    """The key of the spell whose reversed form this is."""


def is_rolled(*, allows_save: bool, roll_for_spells: bool) -> bool:
    return allows_save and roll_for_spells
