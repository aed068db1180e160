"""A phrase for a wound that was given no words, to fit its severity and its nature."""

import re
from collections.abc import Container
from enum import StrEnum

from django.utils.translation import gettext_lazy
from django.utils.translation import gettext_noop as _

from rules.wounds import Severity


class Nature(StrEnum):
    BLOW = "blow"
    POINT = "point"
    FALL = "fall"
    FIRE = "fire"
    COLD = "cold"
    LIGHTNING = "lightning"
    ACID = "acid"
    POISON = "poison"
    CHOKING = "choking"
    MAGIC = "magic"


PHRASES: dict[Nature, tuple[tuple[str, ...], ...]] = {
    Nature.BLOW: (
        (
            *(_("Split lip"), _("Bruised ribs"), _("Cut hand")),
            *(_("Black eye"), _("Ringing ears"), _("Grazed shoulder")),
        ),
        (
            *(_("Gashed thigh"), _("Broken ribs"), _("Gashed arm")),
            *(_("Broken arm"), _("Cracked head"), _("Mauled side")),
        ),
        (
            *(_("Crushed chest"), _("Torn throat"), _("Bleeding out")),
            *(_("Broken skull"), _("Opened belly")),
        ),
    ),
    Nature.POINT: (
        (_("Nicked ear"), _("Pricked calf"), _("Scored forearm")),
        (_("Pierced shoulder"), _("Skewered foot"), _("Punctured side")),
        (_("Run through"), _("Pierced lung"), _("Opened artery")),
    ),
    Nature.FALL: (
        (_("Twisted ankle"), _("Skinned palms"), _("Bruised hip")),
        (_("Broken leg"), _("Dislocated shoulder"), _("Shattered wrist")),
        (_("Broken back"), _("Bleeding inside"), _("Shattered pelvis")),
    ),
    Nature.FIRE: (
        (_("Singed brow"), _("Blistered fingers"), _("Smoke in the lungs")),
        (_("Burnt arm"), _("Seared back"), _("Scorched face")),
        (_("Burnt to the bone"), _("Seared lungs"), _("Charred chest")),
    ),
    Nature.COLD: (
        (_("Numb fingers"), _("Chattering teeth"), _("Frost-nipped ears")),
        (_("Frostbitten hand"), _("Blackened toes"), _("Chilled to the marrow")),
        (_("Frozen stiff"), _("Ice in the lungs"), _("Blood run cold")),
    ),
    Nature.LIGHTNING: (
        (_("Tingling arm"), _("Dazzled eyes"), _("Twitching fingers")),
        (_("Forked burn"), _("Burst eardrum"), _("Seized muscles")),
        (_("Stopped heart"), _("Burnt from within"), _("Smoking and still")),
    ),
    Nature.ACID: (
        (_("Stinging skin"), _("Streaming eyes"), _("Raw knuckles")),
        (_("Corroded hand"), _("Pitted cheek"), _("Weeping sores")),
        (_("Eaten to the bone"), _("Melting flesh"), _("Corroded throat")),
    ),
    Nature.POISON: (
        (_("Queasy stomach"), _("Cold sweat"), _("Swimming head")),
        (_("Burning veins"), _("Racking cramps"), _("Raging fever")),
        (_("Poison at the heart"), _("Closing throat"), _("Blackening veins")),
    ),
    Nature.CHOKING: (
        (_("Coughing fit"), _("Sore throat"), _("Gasping for air")),
        (_("Rattling breath"), _("Aching lungs"), _("Coughing blood")),
        (_("Not breathing"), _("Blue in the face"), _("Failing lungs")),
    ),
    Nature.MAGIC: (
        (_("Nosebleed"), _("Crawling skin"), _("Splitting headache")),
        (_("Withered hand"), _("Branded chest"), _("Bleeding eyes")),
        (_("Life ebbing away"), _("Soul torn loose"), _("Faltering heart")),
    ),
}
"""Minor, serious and critical. The English is the key that is stored, so it must not change."""
NATURE_OF = {each: nature for nature, rows in PHRASES.items() for row in rows for each in row}
IN_WORDS = {each: gettext_lazy(each) for each in NATURE_OF}

SIGNS = {
    Nature.POISON: r"poison|venom|toxi|spore|gas\b|green dragon|(?:av)?velen|tossi|drago verde",
    Nature.ACID: r"acid|corro[sd]|black dragon|drago nero",
    Nature.COLD: r"frost|freez|cold\b|ic[ey]\b|white dragon|gel[oi]|ghiacc|fredd|drago bianco",
    Nature.LIGHTNING: r"lightning|electri|blue dragon|fulmin|folgor|elettri|drago blu",
    Nature.FIRE: r"fire(?:ball)?s?\b|fiery|flam|burn|scald|lava\b|fuoco|fiamm|bruci|ustion|bollent",
    Nature.CHOKING: r"drown|chok|suffocat|strangl|quicksand|anneg|affog|soffoc|strangol",
    Nature.POINT: r"arrow|darts?\b|needle|spike[sd]\b|spear|frecc|dard|ag(?:o|hi)\b|spunton",
    Nature.BLOW: r"blade|scyth|portcullis|falling (?:rock|block|stone)|lam[ae]\b|saracin|masso",
    Nature.FALL: r"falls?\b(?! asleep)|falling|pits?\b|trapdoor|chasm|cadut|cadere|fossa|botola",
    Nature.MAGIC: r"magi[ac]|spell|curse|rune|glyph|incantesim|maledi|glif",
}
"""How words begin that tell a nature, in English and Italian. The first that is found holds."""
BY_SAVE = {
    "poison": Nature.POISON,
    "blast": Nature.FIRE,
    "wands": Nature.MAGIC,
    "spells": Nature.MAGIC,
    "climb": Nature.FALL,
}


def nature_in(text: str) -> Nature | None:
    found = (each for each, sign in SIGNS.items() if re.search(rf"\b(?:{sign})", text, re.I))
    return next(found, None)


def likely_nature(text: str, save_or_action: str) -> Nature:
    """Go by the words, or else by what is rolled. A needle that asks for Poison is poison."""
    said, rolled = nature_in(text), BY_SAVE.get(save_or_action)
    if rolled is Nature.POISON and said in (Nature.POINT, Nature.BLOW):
        return rolled
    return said or rolled or Nature.BLOW


def phrases_for(nature: Nature, severity: Severity) -> tuple[str, ...]:
    return PHRASES[nature][list(Severity).index(severity)]


def phrase_for(nature: Nature, severity: Severity, turn: int, borne: Container[str] = ()) -> str:
    """They take turns, which costs no dice. One that is borne already is passed over."""
    phrases = phrases_for(nature, severity)
    unused = [each for each in phrases if each not in borne] or phrases
    return unused[turn % len(unused)]
