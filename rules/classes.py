"""What follows from class and level."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules import stress
from rules.saves import CLASSIC_SAVES, Save, wounds_save

HIGHEST_LEVEL = 36
"""B/X stops at 14 and its clones at 36. Past a class's table, the last row holds."""


@dataclass(frozen=True)
class CharacterClass:
    key: str
    hit_die: int
    xp: tuple[int, ...]
    """The total needed for each level, from the first."""
    saves: Mapping[int, tuple[int, ...]]
    """Poison, Petrify, Blast, Wands and Spells, under the level where they start."""
    martial: bool = False


@dataclass(frozen=True)
class Calling:
    """A class at a level. A character may have several."""

    character_class: CharacterClass
    level: int

    @property
    def saves(self) -> dict[Save, int]:
        table = self.character_class.saves
        row = table[max(start for start in table if start <= self.level)]
        wounds = wounds_save(self.character_class.hit_die, self.level)
        return {**dict(zip(CLASSIC_SAVES, row, strict=True)), Save.WOUNDS: wounds}

    @property
    def next_xp(self) -> int | None:
        table = self.character_class.xp
        return table[self.level] if self.level < len(table) else None


def best_saves(callings: Sequence[Calling]) -> dict[Save, int]:
    tables = [calling.saves for calling in callings]
    return {save: min(table[save] for table in tables) for save in Save}


def stress_boxes(callings: Sequence[Calling]) -> int:
    return stress.boxes_at(max(calling.level for calling in callings))
