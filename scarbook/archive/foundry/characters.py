import re
from typing import Any

from django.utils.translation import gettext as _

from campaigns.common.text import folded
from rules import actions, classes
from rules.bx.classes import CLASSES, NORMAL_HUMAN
from rules.classes import Calling
from rules.saves import CLASSIC_SAVES
from rules.words.labels import label
from scarbook.archive.foundry.gear import read_gear
from scarbook.archive.foundry.nodes import Node, squeezed
from scarbook.archive.foundry.report import Report, items_of, languages_of, note_background
from scarbook.archive.foundry.spells import read_spells
from sheets.models import Character
from sheets.moves.levels import MOST_CLASSES

CLASS_NAMES = {
    "cleric": "cleric chierico chierica",
    "dwarf": "dwarf nano nana",
    "elf": "elf elfo elfa",
    "fighter": "fighter guerriero guerriera",
    "halfling": "halfling mezzuomo",
    "magic-user": "magicuser mu mage wizard mago maga",
    "thief": "thief ladro ladra",
    "normal-human": "normalhuman umanonormale umanocomune",
}
CLASS_KEYS = {name: key for key, names in CLASS_NAMES.items() for name in names.split()}
ALIGNMENTS = {
    **dict.fromkeys(("l", "law", "lawful", "legge", "legale"), "lawful"),
    **dict.fromkeys(("n", "neutral", "neutrality", "neutrale", "neutralita"), "neutral"),
    **dict.fromkeys(("c", "chaos", "chaotic", "caos", "caotico", "caotica"), "chaotic"),
}
RACES = ("dwarf", "elf", "halfling")


def read_character(actor: Node, report: Report) -> dict[str, Any]:
    fields = actor.fields
    name = report.name(Character, actor["name"])
    scores = read_scores(fields["scores"], report)
    callings = read_callings(fields["details"], report)
    usual = classes.best_saves(callings)
    saves = report.saves(Character, actor)
    overrides = {
        field: saves[field]
        for save in CLASSIC_SAVES
        if saves.get(field := f"{save}_save", usual[save]) != usual[save]
    }
    if overrides:
        report.remark(_("Saves that differ from the class’s table were kept as overrides."))
    bonus = fields["details.xp.bonus"].number or 0
    if not bonus and (bonus := callings[0].character_class.bonus_for(scores)):
        report.remark(_("The XP bonus of %(bonus)d%% follows from the scores."), bonus=bonus)
    report.remark(_("Hit points, armour class and attack bonuses have no use in this game."))
    report.note(_("Title"), fields["details.title"].line)
    person = read_person(actor, callings, report)
    note_background(actor, report)
    character = {
        "name": name,
        "classes": [{"class": c.character_class.key, "level": c.level} for c in callings],
        "martial": any(each.character_class.martial for each in callings),
        "stress_boxes": classes.stress_boxes(callings),
        "is_ally": fields["retainer.enabled"].is_true,
        "xp": report.number(Character, "xp", fields["details.xp"].number or 0),
        "xp_bonus": report.number(Character, "xp_bonus_override", bonus),
        **{action.value: score for action, score in scores.items()},
        **overrides,
        **person,
        **read_gear(actor, report),
        "spells": read_spells(actor, callings, report),
    }
    report.note_all(_("Special abilities"), items_of(actor, "ability"))
    return character | {"notes": report.written(Character)}


def read_person(actor: Node, callings: list[Calling], report: Report) -> dict[str, str]:
    """Read its alignment, and the languages that the sheet would not give it by itself."""
    written = actor.fields["details.alignment"].line
    alignment = ALIGNMENTS.get(folded(written), "")
    if not alignment:
        report.note(_("Alignment"), written)
    given = {"common", alignment, *classes.languages(callings)}
    given |= {folded(label(key, "language")) for key in given}
    others = ", ".join(each for each in languages_of(actor) if folded(each) not in given)
    languages = report.shortened(Character, "languages", others)
    if languages != others:
        report.note(_("Languages"), others)
    return {"alignment": alignment, "languages": languages}


def read_scores(scores: Node, report: Report) -> dict[actions.Action, int]:
    abilities, given = {}, []
    for key in actions.ABILITIES:
        name = label(key, "ability")
        if number := scores[key].number:
            given.append(f"{name} {number}")
        else:
            number = actions.AVERAGE_SCORE
            report.remark(_("%(what)s is missing: %(n)s is assumed."), what=name, n=number)
        abilities[key] = report.between(name, number, actions.LOWEST_SCORE, actions.HIGHEST_SCORE)
    report.note(_("Classic abilities"), ", ".join(given))
    return actions.from_abilities(abilities)


def class_key(text: str) -> str | None:
    """ "Elf thief" is a thief: a race is the class only when it stands alone."""
    parts = re.findall(r"[^\W\d_]+", text[:200])
    runs = (squeezed("".join(parts[at : at + n])) for at in range(len(parts)) for n in (2, 1))
    keys = [CLASS_KEYS[run] for run in runs if run in CLASS_KEYS]
    return min(keys, key=lambda key: key in RACES, default=None)


def read_callings(details: Node, report: Report) -> list[Calling]:
    """ "Fighter/Thief" is two classes, and their levels may be written "3/4"."""
    written = details["class"].line
    levels = [Node(each).number for each in details["level"].line.split("/")]
    found: dict[str, Calling] = {}
    for place, part in enumerate(re.split("[/+,&]", written, maxsplit=MOST_CLASSES - 1)):
        if key := class_key(part):
            found.setdefault(key, calling_at(key, levels[min(place, len(levels) - 1)], report))
    if not found:
        key = NORMAL_HUMAN.key if levels[0] == 0 else "fighter"
        found[key] = calling_at(key, levels[0], report)
    if len(found) > 1:
        found.pop(NORMAL_HUMAN.key, None)
    ours = " / ".join(label(key, "class") for key in found)
    if not written:
        report.remark(_("%(what)s is missing: %(n)s is assumed."), what=_("Class"), n=ours)
    elif [CLASS_KEYS.get(squeezed(part)) for part in written.split("/")] != list(found):
        message = _("The class “%(written)s” was taken as %(ours)s. Change it on the sheet.")
        report.remark(message, written=written[:60], ours=ours)
        report.note(_("Class"), written)
    return list(found.values())


def calling_at(key: str, level: int | None, report: Report) -> Calling:
    if key == NORMAL_HUMAN.key:
        return Calling(NORMAL_HUMAN, 0)
    if level is None:
        level = 1
        report.remark(_("%(what)s is missing: %(n)s is assumed."), what=_("Level"), n=level)
    return Calling(CLASSES[key], report.between(_("Level"), level, 1, classes.HIGHEST_LEVEL))
