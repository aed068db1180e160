from foes.models.figure import FIRST_BLOW, STANDING, Blow, Clash, Figure
from foes.models.foe import (
    ARMOUR,
    MOST_FIGURES,
    MOST_HIT_DICE,
    MOST_IN_A_GROUP,
    Encounter,
    Foe,
    Place,
    printed_hit_dice,
)
from foes.models.meeting import Meeting

__all__ = [
    "ARMOUR",
    "FIRST_BLOW",
    "MOST_FIGURES",
    "MOST_HIT_DICE",
    "MOST_IN_A_GROUP",
    "STANDING",
    "Blow",
    "Clash",
    "Encounter",
    "Figure",
    "Foe",
    "Meeting",
    "Place",
    "printed_hit_dice",
]
