"""Saves, ability checks and damage, and the consequence that each suggests."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.text import capfirst

from foes.presets import Preset
from rules import notation
from rules.actions import ABILITIES, Action
from rules.conditions import Duration, Unit
from rules.saves import Save
from rules.special_attacks import SpecialAttack
from rules.stakes import Danger, Stakes
from rules.words import hurts
from scarbook.adventures.marks.base import DICE, STARTS, Mark, pattern, sentence_around

SAVES = {
    Save.POISON: r"poison|death(?: rays?)?|doom|velen[oi]|(?:raggio della )?morte",
    Save.PETRIFY: r"paraly\w+|petrif\w+|(?:turn(?:ed|ing)? to )?stone|hold|paralisi|pietrific\w+",
    Save.BLAST: r"(?:dragon'?’?s? )?breath(?: attacks?| weapons?)?|blast|soffio(?: del drago)?",
    Save.WANDS: r"(?:magic(?:al)? )?wands?|rays?|bacchett[ae](?: magiche)?",
    Save.SPELLS: r"spells?|magic|rods?|staves|staff|incantesim[oi]|magi[ae]|verghe|bastoni",
}
ABILITY_NAMES = {
    "str": r"str(?:ength)?|forza|(?-i:FOR)",
    "dex": r"dex(?:terity)?|destrezza|(?-i:DES)",
    "con": r"constitution|costituzione|(?-i:CON|Con|COS)",
    "int": r"int(?:elligence|elligenza)?",
    "wis": r"wis(?:dom)?|saggezza|volontà|(?-i:SAG|WIL|VOL)",
    "cha": r"cha(?:risma)?|carisma|(?-i:CAR)",
}
CONDITIONS = {
    "paralysed": r"paraly[sz]\w+|paralizzat\w|paralisi",
    "petrified": r"petrif\w+|turn\w* (?:in)?to stone|pietrific\w+|in pietra",
    "charmed": r"charmed|enthralled|ammaliat\w|affascinat\w",
    "blinded": r"blind(?:ed|ness)?|accecat\w|ciec[oah]i?",
    "diseased": r"diseased?|malatti\w|ammal\w+",
    "asleep": r"a?sleep|addorment\w+",
    "unconscious": r"unconscious|pass(?:es)? out|sven\w+|perd\w+ (?:i sensi|conoscenza)",
    "stunned": r"stunned|stordit\w",
    "confused": r"confus(?:ed|ion|[oaie])",
    "cursed": r"cursed|maledett\w",
    "fleeing": r"flees?|run away|fugg\w+",
    "sick": r"sick(?:ened)?",
    "nauseated": r"nause\w+",
    "held": r"entangled|stuck|immobili[sz]\w+|intrappolat\w",
    "transformed": r"transformed|polymorphed|trasformat\w",
}
UNITS = {Unit.ROUNDS: "rounds?", Unit.TURNS: "turn[sio]?", Unit.DAYS: "days?|giorn[oi]"}


def one_of(named: dict[str, str] | dict[Save, str] | dict[Unit, str]) -> str:
    """A match's `lastgroup` says which."""
    return "(?:" + "|".join(f"(?P<{name}>{words})" for name, words in named.items()) + r")\b"


ABILITY = "(?:" + "|".join(ABILITY_NAMES.values()) + r")\b"
SAVING = r"(?:sav(?:ing (?:throws?|rolls?)|es?|ing)|tir[oi] (?:di )?salvezza|(?-i:TS))"
HEAD = pattern(
    rf"\b(?:{SAVING} (?:(?:at |a )?[-+−]\d )?(?:vs?\b\.?|versus|against|contro)\s?(?:il |la )?"
    rf"(?:{'|'.join(SAVES.values())}|\w+)\b"
    rf"|{ABILITY} (?:checks?|saves?|saving throws?|tests?)\b"
    rf"|(?:{SAVING}|prov[ae]|test|roll under|check) (?:di |su |sulla |their |your )?{ABILITY}"
    rf"|(?:{'|'.join(SAVES.values())}) sav(?:e|ing throw)\b"
    r"|save(?= or\b| for half| to (?:avoid|dodge|resist))|saving throw|tiro (?:di )?salvezza"
    r"|(?-i:TS)(?= o\b| per\b))"
)
WHICH_SAVE = pattern(rf"\b{one_of(SAVES)}")
WHICH_ABILITY = pattern(rf"\b{one_of(ABILITY_NAMES)}")
CONDITION = pattern(rf"\b{one_of(CONDITIONS)}")
UNOPENED_BRACKET = pattern(r"[^()]*(?=\))")
DEATH = pattern(
    r"\b(?:dies?|drown|death(?!-)|killed|slain|perish\w*|muo(?:re|iono)|morire|morte)\b"
)
LASTS = pattern(rf"{STARTS}(\d{{1,2}})?(?:d(\d{{1,3}})(?:\+(\d{{1,2}}))?)? {one_of(UNITS)}")
HURT = r"(?:(?:(?:hit )?points?|hp) (?:of )?|punti (?:di )?)?(?:\w+ )??(?:damage|dmg|dann[oi])\b"
DAMAGE = pattern(rf"{STARTS}(?P<amount>{DICE}|\d{{1,2}}-\d{{1,3}}|\d{{1,3}}) {HURT}")
POISONOUS = pattern(r"\b(?:poison|venom|velen|avvelen)")
HAZARD = pattern(
    r"\b(?:(?:poison(?:ed|ous)?|venomous|sleep(?:ing)?|spiked|falling|rolling|swinging|scything"
    r"|collapsing|burning|boiling|acid|yellow|green|fire|flame|rusty|barbed|magic(?:al)?|cursed)"
    r"[\s-])?(?:(?:needle|dart|arrow|spear|spike|pit|blade|scythe|pendulum|boulder|trapdoor|snare"
    r"|crossbow|glyph|rune|flame|spore|fume)s?(?: trap)?|portcullis|gas|mou?ld|slime|acid|lava"
    r"|brine|quicksand|cave-in|rockfall|(?<=ing )(?:blocks?|rocks?|stones?|ceiling|floor|oil)|trap"
    r"|(?:ag(?:o|hi)|dard[oi]|frecc(?:ia|e)|spunton[ei]|fossa|botola|lam[ae]|pendolo|mass[oi]|frana"
    r"|saracinesca|trappola|glifo|fiamme|muffa|melma|acido|salamoia|crollo|sabbie mobili))\b"
    r"(?: (?:avvelenat|velenos|soporifer|rotolant|giall|verd|magic)\w+)?"
)
BARE_DICE = pattern(rf"{STARTS}(?P<amount>{DICE})(?= ?[,).]| ?$| (?:hp|hit points|pf|or|and)\b)")


@dataclass(frozen=True)
class Harm(Mark):
    kind = "harm"

    save: Save | Action = Save.WOUNDS
    damage: float = 0
    """Its mean, in the module's hit points."""
    kills: bool = False
    condition: str = ""
    lasts: Duration | None = None

    def cause(self, text: str) -> str:
        """Find the trap that its sentence names, or else the first that its paragraph does."""
        first, last = sentence_around(text, self.start, self.end)
        paragraph = max(text.rfind("\n\n", 0, first) + 1, first - 400)
        found = HAZARD.search(text, first, last) or HAZARD.search(text, paragraph, first)
        return capfirst(" ".join(found[0].split())) if found else ""

    def preset(self, text: str, level: float, place: str = "") -> Preset:
        """A condition comes in the place of a wound, unless there is damage too.

        `place` stands for the cause if the text names none.
        """
        first, last = sentence_around(text, self.start, self.end)
        cause, sentence = self.cause(text), text[first:last]
        wound = SpecialAttack("", Save.WOUNDS, kills=self.kills, damage=self.damage)
        danger = wound.danger(0, level) if self.kills or self.damage else Danger.RISKY
        only_lingers = self.condition and not (self.kills or self.damage)
        return Preset(
            self.save,
            None if only_lingers else Stakes(danger=danger).severity,
            armour_applies=self.save in (Save.WOUNDS, Save.BLAST),
            cause=cause or place,
            nature=hurts.likely_nature(f"{cause} {sentence}", self.save),
            attack=SpecialAttack("", Save.WOUNDS, self.condition, self.lasts),
        )


def saves_in(text: str) -> Iterator[Harm]:
    heads = list(HEAD.finditer(text))
    for head, following in zip(heads, [*heads[1:], None], strict=False):
        first, last = sentence_around(text, head.start(), head.end())
        last = min(last, following.start()) if following else last
        closes = UNOPENED_BRACKET.match(text, head.end(), last)
        yield read(text, head, first, closes.end() if closes else last)


def read(text: str, head: re.Match[str], first: int, last: int) -> Harm:
    """What a failure does mostly follows the save, but may come before it in the sentence."""

    def search(*patterns: re.Pattern[str]) -> re.Match[str] | None:
        stretches = ((head.end(), last), (first, head.start()))
        found = (each.search(text, *stretch) for stretch in stretches for each in patterns)
        return next(filter(None, found), None)

    damage, effect = search(DAMAGE, BARE_DICE), search(CONDITION)
    death = DEATH.search(text, head.end(), last)
    if death and not re.search(r"\b(?:or|o|else|fail\w*|pena)\b", text[head.end() : death.start()]):
        death = None  # the second name of the save, as in "poison/death"
    if not (damage or effect or death):
        effect = CONDITION.search(text, *head.span())
    lasts = search(LASTS) if effect else None
    parts = [each for each in (damage, effect, death, lasts) if each]
    early = damage if damage and 0 < head.start() - damage.end() < 30 else head
    return Harm(
        early.start(),
        max(each.end() for each in (head, *parts)),
        save_named(head[0]),
        notation.mean_of(damage["amount"]) if damage else 0,
        bool(death or (not (damage or effect) and DEATH.search(head[0]))),
        str(effect.lastgroup) if effect else "",
        duration(lasts) if lasts else None,
    )


def save_named(words: str) -> Save | Action:
    if ability := WHICH_ABILITY.search(words):
        return ABILITIES[str(ability.lastgroup)][0]
    save = WHICH_SAVE.search(words)
    return Save(str(save.lastgroup)) if save else Save.WOUNDS


def duration(found: re.Match[str]) -> Duration | None:
    count, sides, more = (int(each or 0) for each in found.group(1, 2, 3))
    unit = Unit(str(found.lastgroup))
    if sides:
        return Duration(unit, more, count or 1, sides)
    return Duration(unit, count) if count else None


def damage_in(text: str) -> Iterator[Harm]:
    """With no save named, it is Wounds, unless poison does the damage."""
    for found in DAMAGE.finditer(text):
        near = sentence_around(text, found.start(), found.end(), 30)[0], found.end()
        save = Save.POISON if POISONOUS.search(text, *near) else Save.WOUNDS
        yield Harm(*found.span(), save, damage=notation.mean_of(found["amount"]))
