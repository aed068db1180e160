from typing import Any

from campaigns.journal.moves import Move
from sheets.models import Act, Character


def act(move: Move, character: Character, **details: Any) -> None:
    """Count this move as the character's act for the round, unless it is made in secret."""
    move.link(character)
    if not move.entry.secret:
        move.create(Act, character=character, origin=move.number, **details)
