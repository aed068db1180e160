"""A foe's special attack or spell, as the tray that deals a consequence takes it."""

from dataclasses import dataclass

from foes.models import Foe
from rules.actions import Action
from rules.bx.workings import WORKINGS
from rules.conditions import Duration
from rules.magic import DAMAGE_IN_A_HIT, On, Tradition
from rules.saves import Save
from rules.special_attacks import SpecialAttack
from rules.stakes import Stakes
from rules.words import hurts
from rules.words.labels import label
from rules.wounds import Severity

DEADLY = {"death-spell", "disintegrate", "finger-of-death"}
SPELLS = {
    key: working
    for key, working in WORKINGS[Tradition.ARCANE].items()
    if key in DEADLY
    or working.hits(1)
    or (working.condition and working.on not in (On.FRIEND, On.FRIENDS) and key != "snake-charm")
}
"""Those that a foe might cast at the party."""


@dataclass(frozen=True)
class Preset:
    save: Save | Action = Save.WOUNDS
    severity: Severity | None = Severity.SERIOUS
    armour_applies: bool = True
    cause: str = ""
    attack: SpecialAttack | None = None
    nature: hurts.Nature | None = None
    caster_level: int = 0

    @property
    def condition(self) -> str:
        return label(self.attack.condition, "condition") if self.attack else ""

    @property
    def wound_too(self) -> Severity | None:
        return self.severity if self.condition else None

    @property
    def left(self) -> str:
        lasts = self.attack and self.attack.lasts
        return lasts.notation(self.caster_level) if lasts else ""


def cause_of(foe: Foe, deed: str = "") -> str:
    """Word it as players may read it, which is without a hidden foe's name."""
    return ": ".join(filter(None, ["" if foe.is_secret else foe.name, deed]))


def for_dealing(foe: Foe | None, key: str | None, level: float) -> Preset:
    """With no key, the foe's first special attack. A foe's other deeds are mostly spells."""
    if not foe:
        return Preset()
    attack = next((each for each in foe.threats if key in (None, each.key)), None)
    if not attack:
        return Preset(Save.SPELLS, armour_applies=False, cause=cause_of(foe))
    signs = foe.name if attack.save is Save.BLAST else attack.key  # a dragon's colour tells
    return of_attack(foe, attack, label(attack.key, "special_attack"), signs, level)


def for_spell(foe: Foe, key: str, level: float) -> Preset:
    """The foe casts it at the level of its hit dice."""
    working = SPELLS[key]
    attack = SpecialAttack(
        key,
        Save.SPELLS,
        working.condition,
        working.lasts if isinstance(working.lasts, Duration) else None,
        kills=key in DEADLY,
        damage=working.hits(caster_level(foe)) * DAMAGE_IN_A_HIT,
    )
    return of_attack(foe, attack, label(key, "spell"), key, level)


def caster_level(foe: Foe) -> int:
    return max(1, int(foe.hit_dice))


def of_attack(foe: Foe, attack: SpecialAttack, name: str, signs: str, level: float) -> Preset:
    danger = attack.danger(foe.hit_dice, level)
    return Preset(
        attack.save,
        Stakes(danger=danger).severity if danger else None,
        attack.armour_applies,
        cause_of(foe, name),
        attack,
        hurts.likely_nature(signs, attack.save),
        caster_level(foe),
    )
