"""A foe's special attack, as the tray that deals a consequence takes it."""

from dataclasses import dataclass

from django.utils.translation import ngettext

from foes.models import Foe
from rules.saves import Save
from rules.special_attacks import Duration, SpecialAttack
from rules.stakes import Stakes
from rules.words.labels import label
from rules.wounds import Severity


@dataclass(frozen=True)
class Preset:
    save: Save = Save.WOUNDS
    severity: Severity | None = Severity.SERIOUS
    armour_applies: bool = True
    words: str = ""
    attack: SpecialAttack | None = None


def for_dealing(foe: Foe | None, key: str | None, level: float) -> Preset:
    """With no key, the foe's first special attack. A foe's other deeds are mostly spells."""
    if not foe:
        return Preset()
    attack = next((each for each in foe.threats if key in (None, each.key)), None)
    if not attack:
        return Preset(Save.SPELLS, armour_applies=False)
    danger = attack.danger(foe.hit_dice, level)
    severity = Stakes(danger=danger).severity if danger else None
    return Preset(attack.save, severity, attack.armour_applies, in_words(attack), attack)


def in_words(attack: SpecialAttack) -> str:
    if not attack.condition:
        return label(attack.key, "special_attack")
    condition = label(attack.condition, "condition")
    return f"{condition}, {how_long(attack.lasts)}" if attack.lasts else condition


def how_long(duration: Duration) -> str:
    number = 1 if duration.amount == "1" else 2
    return {
        "rounds": ngettext("for %(amount)s round", "for %(amount)s rounds", number),
        "turns": ngettext("for %(amount)s turn", "for %(amount)s turns", number),
        "days": ngettext("for %(amount)s day", "for %(amount)s days", number),
    }[duration.unit] % {"amount": duration.amount}
