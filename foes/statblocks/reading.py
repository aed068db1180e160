from dataclasses import dataclass
from enum import StrEnum

LARGEST_TEXT = 200_000
"""In bytes of UTF-8."""


class TooLong(Exception):
    pass


class Doubt(StrEnum):
    """What the preview must ask or point out, so that nothing is guessed silently."""

    NO_NAME = "no_name"
    NO_HIT_DICE = "no_hit_dice"
    SEVERAL_HIT_DICE = "several_hit_dice"
    HIT_DICE_FROM_LEVEL = "hit_dice_from_level"
    HIT_DICE_FROM_HIT_POINTS = "hit_dice_from_hit_points"
    ROLLED_COUNT = "rolled_count"
    OTHER_MORALE_SCALE = "other_morale_scale"


@dataclass(frozen=True)
class Block:
    """What one stat block says. What is assumed from it is no part of this."""

    name: str
    source: str
    """The block as it was pasted."""
    count: int = 1
    hit_dice: float | None = None
    """None if the text gives none, or several: then `hit_dice_choices` has those."""
    hd_modifier: int = 0
    specials: int = 0
    """The asterisks after its hit dice."""
    hit_dice_choices: tuple[float, ...] = ()
    saves: dict[str, int] | None = None
    """Under B/X's names: death, wands, paralysis, breath, spells."""
    save_as: str | None = None
    single_save: int | None = None
    morale: int | None = None
    doubts: tuple[Doubt, ...] = ()
    unread: tuple[str, ...] = ()
    """Parts of the block that matter to the game and were not understood."""


@dataclass(frozen=True)
class Reading:
    blocks: tuple[Block, ...]
    skipped: tuple[str, ...] = ()
    """Stretches of text that belong to no block."""


def read(text: str) -> Reading:
    raise NotImplementedError
