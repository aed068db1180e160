"""A foe's special attack, as the tray that deals a consequence takes it."""

from dataclasses import dataclass

from foes.models import Foe
from rules.actions import Action
from rules.saves import Save
from rules.special_attacks import SpecialAttack
from rules.stakes import Stakes
from rules.words.labels import label
from rules.wounds import Severity


@dataclass(frozen=True)
class Preset:
    save: Save | Action = Save.WOUNDS
    severity: Severity | None = Severity.SERIOUS
    armour_applies: bool = True
    words: str = ""
    attack: SpecialAttack | None = None

    @property
    def lingers(self) -> bool:
        return bool(self.attack and self.attack.condition)

    @property
    def left(self) -> str:
        return self.attack.lasts.notation(0) if self.attack and self.attack.lasts else ""


def for_dealing(foe: Foe | None, key: str | None, level: float) -> Preset:
    """With no key, the foe's first special attack. A foe's other deeds are mostly spells."""
    if not foe:
        return Preset()
    attack = next((each for each in foe.threats if key in (None, each.key)), None)
    if not attack:
        return Preset(Save.SPELLS, armour_applies=False)
    danger = attack.danger(foe.hit_dice, level)
    severity = Stakes(danger=danger).severity if danger else None
    words = label(attack.condition, "condition") or label(attack.key, "special_attack")
    return Preset(attack.save, severity, attack.armour_applies, words, attack)
