"""A foe as a card to read."""

from dataclasses import dataclass
from functools import cached_property

from foes import describing, names, statblocks
from foes.models import Foe
from rules.bx.monsters import MONSTERS, Monster
from rules.words.labels import label

PARTICULARS = ("speed", "appearing", "treasure")
LONGEST_SOURCE_READ = 5000


@dataclass(frozen=True)
class Particular:
    field: str
    title: str
    value: str
    is_borrowed: bool
    """It is that of B/X's monster of the same name."""


@dataclass(frozen=True)
class Card:
    foe: Foe

    @cached_property
    def monster(self) -> Monster | None:
        """Find the B/X monster that it was made from, or else its namesake nearest in size."""
        foe = self.foe
        namesakes = sorted(names.in_bx(foe.name), key=lambda e: abs(e.hit_dice - foe.hit_dice))
        return MONSTERS.get(foe.monster) or next(iter(namesakes), None)

    @property
    def line(self) -> str:
        return label(self.monster.key, "monster_line") if self.monster else ""

    @property
    def damage(self) -> tuple[str, ...]:
        rolls = self.monster.damage if self.monster and self.foe.monster else ()
        return tuple(filter(None, rolls))

    @cached_property
    def particulars(self) -> list[Particular]:
        """Where a field is empty, its stat block speaks, and then B/X."""
        foe, found = self.foe, []
        blocks = statblocks.read(foe.source[:LONGEST_SOURCE_READ]).blocks
        usual = describing.particulars(self.monster) if self.monster else {}
        for name in PARTICULARS:
            own = getattr(foe, name) or (getattr(blocks[0], name) if blocks else "")
            title = str(getattr(Foe, name).field.verbose_name)
            found.append(Particular(name, title, own or usual.get(name, ""), not own))
        return found

    @property
    def other_scores(self) -> dict[str, int]:
        return {action: score for action, score in self.foe.other_scores.items() if score}

    @cached_property
    def passages(self) -> list[str]:
        """List its description and its stat block, unless one holds the other."""
        return describing.distinct([self.foe.description, self.foe.source])
