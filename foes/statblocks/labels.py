"""The vocabulary of every dialect. A new spelling of a label needs only a place in LABELS."""

import re
from enum import Enum, auto


class Kind(Enum):
    ARMOUR = auto()
    HIT_DICE = auto()
    HIT_POINTS = auto()
    LEVEL = auto()
    ATTACKS = auto()
    DAMAGE = auto()
    TO_HIT = auto()
    MOVE = auto()
    SAVE = auto()
    MORALE = auto()
    ALIGNMENT = auto()
    APPEARING = auto()
    FREQUENCY = auto()
    EXPERIENCE = auto()
    TREASURE = auto()
    OTHER = auto()


STRENGTH = {Kind.HIT_DICE, Kind.LEVEL, Kind.HIT_POINTS}
LABELS = {
    Kind.ARMOUR: "ac, aac, dac, ad, armor class, armour class, armor, armour, ca, classe armatura, "
    "classe dell'armatura, classe d'armatura, classe di armatura",
    Kind.HIT_DICE: "hd, hit dice, hit die, dv, dadi vita, dado vita, dadi-vita",
    Kind.HIT_POINTS: "hp, hit points, pf, punti ferita",
    Kind.LEVEL: "level, lvl, lv, livello",
    Kind.ATTACKS: "#at, # at, #att, #atk, # attacks, at, att, atk, atks, attack, attacks, "
    "no. of attacks, no. attacks, number of attacks, n° att, n. att, attacchi, attacco, "
    "n° attacchi, n° di attacchi, attack short",
    Kind.DAMAGE: "d, dg, dm, dam, dmg, damage, damage/attack, damage/attacks, "
    "f, ferite, danni, danno",
    Kind.TO_HIT: "thac0, thaco, ab, attack bonus, to hit, tpcca0, txc",
    Kind.MOVE: "mv, move, movement, speed, mov, movimento",
    Kind.SAVE: "sv, save, saves, save as, saves as, saving throw, saving throws, st, ts, "
    "tiro salvezza, tiri salvezza, jds",
    Kind.MORALE: "ml, morale, moral, mor",
    Kind.ALIGNMENT: "al, align, alignment, am, allineamento, allineamento morale",
    Kind.APPEARING: "na, # appearing, no. appearing, number appearing, no. enc, no. encountered, "
    "number encountered, nm, n° di mostri, n° mostri, numero di mostri",
    Kind.FREQUENCY: "frequency, frequenza",
    Kind.EXPERIENCE: "xp, xp value, cl/xp, challenge level/xp, level/xp, level/x.p, "
    "level/xp value, hde/xp, px, pe, punti esperienza",
    Kind.TREASURE: "tt, treasure, treasure type, hoard, hoard class, hc, tesoro, tipo di tesoro",
    Kind.OTHER: "special, special attacks, special defenses, special defences, sa, sd, size, sz, "
    "intelligence, magic resistance, % in lair, lair probability, climate/terrain, organization, "
    "activity cycle, diet, psionic ability, equipment, speciale, intelligenza, taglia, "
    "init, act",
}
CLASSES = {
    "F": "f, ftr, fighter, fighting man, g, guerriero",
    "C": "c, cl, cleric, chierico",
    "M": "m, mu, m-u, magic-user, magic user, mage, mago",
    "T": "t, th, thief, l, ladro",
    "D": "d, dw, dwarf, n, nano",
    "E": "e, elf, elfo",
    "H": "h, halfling",
}
OTHER_CLASSES = "p, pal, r, rgr, rng, i, ill, drd, asn, mnk, brd, clr, thf, w, wiz"
"""These can stand for hit dice, but B/X has no saves for them."""
NORMAL_HUMAN = (
    "nh, nm, normal man, normal men, normal human, 0 level human, 0-level human, level 0 human, "
    "0 level, 0-level, 0th level, uc, un, uomo comune, uomo normale, umano normale, umano comune"
)
UNSPELT = re.compile(r"[\s.:'’-]")


def key(label: str) -> str:
    """What all spellings of a label share."""
    return UNSPELT.sub("", label.casefold())


def any_of(*lists: str) -> str:
    """A pattern for these words, however they are wrapped, with the longest tried first."""
    loose = {" ": r"\s{0,3}", ".": r"\.?", "'": r"['’]\s?", "-": r"-?\s?"}
    words = sorted((word for words in lists for word in words.split(", ")), key=len, reverse=True)
    spelt = ("".join(loose.get(letter, re.escape(letter)) for letter in word) for word in words)
    return f"(?:{'|'.join(spelt)})"


KIND_OF = {key(label): kind for kind, labels in LABELS.items() for label in labels.split(", ")}
CLASS_OF = {key(word): letter for letter, words in CLASSES.items() for word in words.split(", ")}
