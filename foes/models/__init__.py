from foes.models.figure import FIRST_BLOW, STANDING, Blow, Clash, Figure
from foes.models.foe import (
    ARMOUR,
    LONGEST_DESCRIPTION,
    MOST_FIGURES,
    MOST_HIT_DICE,
    MOST_IN_A_GROUP,
    WRONG_MEANS,
    Encounter,
    Foe,
    Place,
    printed_hit_dice,
)
from foes.models.meeting import Meeting

__all__ = [
    "ARMOUR",
    "FIRST_BLOW",
    "LONGEST_DESCRIPTION",
    "MOST_FIGURES",
    "MOST_HIT_DICE",
    "MOST_IN_A_GROUP",
    "STANDING",
    "WRONG_MEANS",
    "Blow",
    "Clash",
    "Encounter",
    "Figure",
    "Foe",
    "Meeting",
    "Place",
    "printed_hit_dice",
]
