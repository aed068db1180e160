import re
from collections import Counter
from typing import Any

from django.utils.translation import gettext as _

from foes.describing import likely_traits
from foes.models import MOST_HIT_DICE, Foe
from foes.moves.roster import suggested
from rules import foes
from scarbook.archive.foundry.nodes import Node
from scarbook.archive.foundry.report import (
    Report,
    field_of,
    items_of,
    languages_of,
    note_background,
)

LONGEST_ABILITY = 500
FORMULA = re.compile(r"(\d{0,6})(?:d(\d{1,3}))?([+-]\d{1,3})?(\**)")


def read_monster(actor: Node, report: Report) -> dict[str, Any]:
    fields = actor.fields
    name = report.name(Foe, actor["name"])
    dice, modifier, stars = read_hit_dice(fields["hp.hd"].line, report)
    if fields["hp.hd"].line == "1" and fields["hp.max"].number == 1:
        dice = 0.5  # a formula with no die in it: one hit point
    saves = report.saves(Foe, actor)
    if len(saves) < 5:
        report.remark(_("Missing saves follow from the hit dice."))
    morale = fields["details.morale"].number
    specials = fields["details.specialAbilities"].number or stars
    weapons = items_of(actor, "weapon")
    abilities = (
        f"{each['name'].line}: {each.fields['description'].prose[:LONGEST_ABILITY]}"
        for each in items_of(actor, "ability")
    )
    foe = {
        "name": name,
        **suggested(dice),
        "hd_modifier": modifier,
        "specials": report.number(Foe, "specials", specials),
        "attacks": report.number(Foe, "attacks", attacks(weapons)),
        "morale": report.number(Foe, "morale", morale) if morale else None,
        "armour_class": armour_class(fields, report),
        **likely_traits(name, ". ".join(abilities)),
        **particulars(fields, report),
        **saves,
    }
    report.remark(_("Its score and hits follow from the hit dice."))
    if not specials and items_of(actor, "ability"):
        report.remark(_("The file does not say how many special abilities raise its XP."))
    report.note(_("Attacks"), fields["attacks"].line)
    report.note_all(_("Attacks"), weapons)
    report.note_all(_("Special abilities"), items_of(actor, "ability"))
    report.note(_("Armour class"), fields["ac"].line)
    report.note(_("XP"), str(fields["details.xp"].number or ""))
    report.note(_("Alignment"), actor.fields["details.alignment"].line)
    report.note(_("Languages"), ", ".join(languages_of(actor)))
    note_background(actor, report)
    report.note_all(_("Gear"), items_of(actor, "item", "container", "armor"))
    report.note_all(_("Spells"), items_of(actor, "spell"))
    return foe | {"notes": report.written(Foe)}


def particulars(fields: Node, report: Report) -> dict[str, str]:
    """Read its speed, number appearing and treasure type. What is too long goes to the notes."""
    speeds = (fields["movement.base"].line, fields["movement"].line)
    numbers = [fields["details.appearing"][where].line or "0" for where in "dw"]
    treasure = fields["details.treasure"]
    given = {
        "speed": ", ".join(filter(None, speeds)),
        "appearing": "" if set(numbers) == {"0"} else "{} ({})".format(*numbers),
        "treasure": treasure["type"].line or " ".join(treasure["table"].prose.split()),
    }
    fitted = {name: report.shortened(Foe, name, text) for name, text in given.items()}
    for name, text in given.items():
        if text != fitted[name]:
            report.note(str(field_of(Foe, name).verbose_name), text)
    return fitted


def armour_class(fields: Node, report: Report) -> int | None:
    """Foundry keeps both kinds, and leaves the one that a world does not use at 0 or unarmoured."""
    down, up = fields["ac"].number, fields["aac"].number
    if up and up > foes.UNARMOURED and (not down or (down == foes.UNARMOURED and up > 10)):
        down = up
    if down is None or down == up == 0:
        return None
    return report.number(Foe, "armour_class", foes.descending(down))


def read_hit_dice(formula: str, report: Report) -> tuple[float, int, int]:
    """The dice, their modifier and the asterisks. A d4 is half a die, and so is "1hp"."""
    text = formula[:40].casefold().replace(" ", "").replace("–", "-").replace("−", "-")
    text = re.sub(r"(?<=[\d½])(hd|dv)", "", text)
    if re.fullmatch(r"(½|1/2|0[.,]5|1?d8/2|\(1?d8\)/2|[1-4](hp|pf))\**", text):
        return 0.5, 0, text.count("*")
    found = FORMULA.fullmatch(text)
    if not found or not (found[1] or found[2]):
        report.remark(_("The hit dice could not be read: 1 is assumed."))
        report.note(_("HD"), formula)
        return 1.0, 0, 0
    count = report.between(_("HD"), int(found[1] or 1), 0, MOST_HIT_DICE)
    is_half = count == 0 or (count == 1 and int(found[2] or 8) <= 4)
    return 0.5 if is_half else float(count), int(found[3] or 0), len(found[4])


def attacks(weapons: list[Node]) -> int:
    """Weapons of one colour strike in the same round.

    Those with none are alternatives, unless one strikes twice, as claws do beside a bite.
    """
    strikes = [max(1, weapon.fields["counter.max"].number or 1) for weapon in weapons]
    routines: Counter[str | int] = Counter()
    for place, (weapon, times) in enumerate(zip(weapons, strikes, strict=True)):
        pattern = weapon.fields["pattern"].line
        together = max(strikes) > 1 and weapon.fields["melee"].is_true
        alone = "" if together else place
        routines[alone if pattern in ("", "transparent") else pattern] += times
    return max(routines.values(), default=1)
