"""What killed a character, or would."""

from rules.consequences import Harm
from rules.wounds import Severity, is_dying
from scarbook.play.models import Consequence
from sheets.models import Character, Cost, Fate, Wound


def fatal_harms(character: Character) -> list[Consequence | Wound]:
    """List, likeliest first, the wounds that found no box, an untended one, and those to come."""
    doom = character.receipts.filter(cost=Cost.LIFE)
    if character.fate != Fate.DEAD:  # a death settles them, as being spared does
        doom = doom.filter(amount__gt=0)
    taken = character.consequences.filter(origin__in=doom.values("origin"), taken_harm=Harm.WOUND)
    untended = character.critical_wound if is_dying(character.block) else None
    still_open = character.consequences.filter(ending="")
    return [
        *taken.filter(wound=None).order_by("taken_origin"),
        *([untended] if untended else []),
        *(each for each in still_open if each.outcome in ("death", Severity.CRITICAL)),
    ]


def likely_cause(character: Character) -> str:
    return next((each.cause for each in fatal_harms(character) if each.cause), "")


def killer(character: Character) -> Consequence | Wound | None:
    """Find the harm that a dead character's cause of death names."""
    harms = fatal_harms(character) if character.fate == Fate.DEAD else []
    return next((each for each in harms if each.cause == character.cause), None)
