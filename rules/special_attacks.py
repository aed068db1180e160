"""What monsters do besides striking, in this game's terms. All of it only presets a GM's tray."""

from dataclasses import dataclass

from rules.conditions import Duration, days, rounds, turns
from rules.saves import Save
from rules.stakes import Danger


@dataclass(frozen=True)
class SpecialAttack:
    """It leaves a condition, or else a wound."""

    key: str
    save: Save
    condition: str = ""
    lasts: Duration | None = None
    """None is until it is removed."""
    kills: bool = False
    damage: float = 0
    damage_a_die: float = 0
    """Means in B/X's hit points: a fixed part, and a part for each of the monster's hit dice."""

    @property
    def armour_applies(self) -> bool:
        return self.save in (Save.WOUNDS, Save.BLAST)

    def danger(self, hit_dice: float, level: float) -> Danger | None:
        if self.condition:
            return None
        if self.kills:
            return Danger.GRAVE
        return danger_of_damage(self.damage + self.damage_a_die * hit_dice, level)


def danger_of_damage(mean: float, level: float) -> Danger:
    share = mean / max(1, level)
    return Danger.MINOR if share <= 2 else Danger.GRAVE if share >= 8 else Danger.RISKY


SPECIAL_ATTACKS = {
    each.key: each
    for each in (
        SpecialAttack("deadly-poison", Save.POISON, kills=True),
        SpecialAttack("sickening-poison", Save.POISON, "sick", days(10)),
        SpecialAttack("dancing-poison", Save.POISON, "dancing", turns(dice=2, sides=6)),
        SpecialAttack("spores", Save.POISON, kills=True),
        SpecialAttack("disease", Save.POISON, "diseased", days(30)),
        SpecialAttack("panic", Save.POISON, "fleeing"),
        SpecialAttack("blinding-spit", Save.POISON, "blinded"),
        SpecialAttack("stunning-spray", Save.POISON, "stunned", turns(1)),
        SpecialAttack("stench", Save.POISON, "nauseated"),
        SpecialAttack("paralysis", Save.PETRIFY, "paralysed", turns(dice=2, sides=4)),
        SpecialAttack("petrification", Save.PETRIFY, "petrified"),
        SpecialAttack("terror", Save.PETRIFY, "terrified"),
        SpecialAttack("stunning-ram", Save.PETRIFY, "stunned", rounds(3)),
        SpecialAttack("swoon", Save.PETRIFY, "unconscious", rounds(dice=1, sides=10)),
        SpecialAttack("breath", Save.BLAST, damage_a_die=4.5),
        SpecialAttack("hound-breath", Save.BLAST, damage_a_die=3.5),
        SpecialAttack("short-breath", Save.BLAST, damage=10.5),
        SpecialAttack("aura", Save.BLAST, damage=4.5),
        SpecialAttack("charm", Save.SPELLS, "charmed"),
        SpecialAttack("curse", Save.SPELLS, "cursed"),
        SpecialAttack("lightning", Save.SPELLS, damage_a_die=4.5),
        # B/X allows no save against these, which come with a hit. Here, Wounds avoids a hit.
        SpecialAttack("energy-drain", Save.WOUNDS, "drained"),
        SpecialAttack("strength-drain", Save.WOUNDS, "weakened", turns(8)),
        SpecialAttack("rot", Save.WOUNDS, "rotting"),
        SpecialAttack("lycanthropy", Save.WOUNDS, "infected"),
        SpecialAttack("burning-oil", Save.WOUNDS, "blistered", days(1)),
        SpecialAttack("slime", Save.WOUNDS, "slimed"),
        SpecialAttack("swallow", Save.WOUNDS, "swallowed"),
        SpecialAttack("grip", Save.WOUNDS, "held"),
        SpecialAttack("blood-drain", Save.WOUNDS, "bled"),
        SpecialAttack("knock-down", Save.WOUNDS, "prone", rounds(1)),
        SpecialAttack("swarm", Save.WOUNDS, "confused"),
        SpecialAttack("rust", Save.WOUNDS, "rusted"),
        SpecialAttack("hug", Save.WOUNDS, damage=9),
    )
}
