"""What `scarbook inspect` prints. Nothing here starts Django or opens the data folder."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from campaigns.decoding import NotText, decode
from foes import statblocks
from rules import foes

LARGEST_FILE = 4 * (statblocks.LARGEST_TEXT + 1)
"""No encoding takes more than four bytes for a character."""


class Unreadable(Exception):
    """Says why nothing could be read."""


def inspect(path: Path) -> tuple[list[dict[str, Any]], tuple[str, ...]]:
    """What the file would bring in, and the stretches of it that would be left out."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
        if len(data) > LARGEST_FILE:
            raise statblocks.TooLong
        text = decode(data)
        reading = statblocks.read(text)
    except OSError as error:
        raise Unreadable(error.strerror) from error
    except NotText as error:
        raise Unreadable(f"{error}. Copy the stat blocks into a text file") from error
    except statblocks.TooLong as error:
        limit = statblocks.LARGEST_TEXT // 1000
        raise Unreadable(f"it is too large, over {limit} KB. Split it into parts") from error
    if not text.strip():
        raise Unreadable("the file is empty")
    if not reading.blocks:
        raise Unreadable('no stat block found. One looks like "Goblin: AC 6, HD 1-1, ML 7"')
    return [_foe(block) for block in reading.blocks], reading.skipped


def _foe(block: statblocks.Block) -> dict[str, Any]:
    assumed: dict[str, Any] = {}
    if block.hit_dice is not None:
        assumed = {"score": foes.score(block.hit_dice), "hits": foes.hits(block.hit_dice)}
        if not block.saves and not block.single_save:
            assumed["saves"] = foes.saves(block.hit_dice, block.save_as)
    return {**asdict(block), "assumed": assumed}
