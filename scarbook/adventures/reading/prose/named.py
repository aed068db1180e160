"""Whether a foe that a text names is there, and how many. It may be a picture, dead or gone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from foes.statblocks.titles import AMOUNT, WORDED
from scarbook.adventures.reading.prose.phrases import (
    COMPOUND,
    COUNT,
    DEFINITE,
    GROUP,
    INDEFINITE,
    LIFELESS,
    LINKS,
    MEASURES,
    OWNING,
    Phrase,
    any_of,
    counted,
    is_italian,
    pattern,
    phrases,
)

ROLES = any_of(
    "guards? warriors? archers? soldiers? sentry sentries scouts? raiders? chief chieftain leader "
    "boss king queen shamans? priests? captain champion bodyguards? servants? slaves? workers? "
    r"\w{3,}m[ae]n \w{4,}ists?"
)
DEAD = any_of(
    "dead slain stuffed carved painted sculpted stone wooden petrified mummified toy mort[oaie] "
    "uccis[oaie] impagliat[oaie] dipint[oaie] scolpit[oaie]"
)
IMAGES = any_of(
    "statues? statuettes? figurines? idols? images? pictures? paintings? carvings? murals? "
    "fresco(?:e?s)? mosaics? tapestr(?:y|ies) friezes? reliefs? drawings? illusions? shape size "
    "form "
    "statu[ae] immagin[ei] affresc(?:o|hi) dipint[oi] mosaic[oi] bassoriliev[oi] arazz[oi] forma"
)
REMAINS = any_of(
    "bones? remains skulls? heads? corpses? body bodies carcass(?:es)? tracks eggs? skins? pelts? "
    "teeth ossa resti teschi?o? test[ae] cadaver[ei] corp[oi] tracce uova"
)
COUNT_BEFORE = pattern(
    rf"(?<![\w#.,/+–-])(?:{COUNT}|(?P<english>an?)|(?P<italian>un[oa]?))[ '’]"
    rf"(?:{COMPOUND} )?"
    rf"(?:(?!(?:{LINKS}|{DEFINITE}|{MEASURES}|{WORDED}|an?)\b)[^\W\d_][\w-]*,? ){{0,2}}\Z"
)
COUNT_AFTER = pattern(rf" ?\([x×]?({AMOUNT})\)| ?[x×] ?({AMOUNT})\b| (\d{{1,2}}d\d\d?)\b(?! dam)")
A_PLACE = pattern(r"\b(?:rooms?|areas?|level|page|stanz[ae]|livello|in|see|vedi) \Z")
A_TITLE = re.compile(rf"(?:['’][sS])? (?!(?i:{ROLES})\b)[A-Z][a-zA-Z]{{2}}")
"""The rest of one, as in "Ogre Larder"."""
PAGE_REFERENCE = pattern(r" \((?:see )?(?:pp?|pgs?|pag|pages?|pagina)\.? ?\d")
A_LIKENESS = pattern(
    rf"\b(?:(?:{IMAGES}|{REMAINS})(?: \w+){{0,3}}? (?:{OWNING}|shows?|showing|mostra(?:no)?)"
    rf"|(?:{DEAD}|engraved|decorated|embroidered)(?: with| con)?|depict\w*|raffigur\w+|resembl\w+"
    r"|(?:tells?|speaks?|warns?|tales?|stor(?:y|ies)|rumou?rs?|legends?|signs?|afraid) (?:of|about)"
    r"|(?:fears?|says?|believes?) that|parla(?:no)? di|(?:roast|skinn|eat|gnaw|butcher)\w*"
    r"|like|being|killed|slew|held|housed|made (?:of|from)|fights? as|(?:as \w+|such|same|disguised"
    r"|dressed) as|not?|non"
    r"|nessun[oa]?"
    r"|(?<!alza )(?<!alzano )(?<!sorge )(?<!sorgono )come)"
    rf"[ '’](?:{INDEFINITE} \w+ {OWNING} |the "
    r"|(?:\w+s, ){0,2}(?:\w+ ){1,2}(?:and|e|\w+ing) )?\Z"
    r"|\bif (?:you['’]re |you are )?an? \Z"
)
NOT_ALIVE = pattern(
    rf" {REMAINS}\b| {IMAGES}\b|,? (?:(?:lies?|are|is|giac\w+) )?{DEAD}\b"
    r"|[^.,;]*, (?:(?:all|both|long|tutti) )*(?:dead|mort[oaie])[.,;]"
    r"| (?:was|were) (?:killed|slain|driven)"
)
ELSEWHERE = pattern(
    r" (?:next door|(?:in|from|of|nella|della|dalla) (?:(?:room|area|stanza) #?|#)\d"
    r"|in the next (?:room|cave|chamber)|(?:nella|della) stanza accanto)"
)
DID = pattern(
    r" (?:(?!called|named)\w+ed|dug|built|made|left|took|stole|ate|slew|wrote|broke)"
    r" (?:the|this|these|it|them|him|her)\b"
)
"""A room is told in the present tense, and its history in the past."""
SEVERAL = pattern(rf"\b(?:several|some|many|a few|(?:{GROUP}|a number) (?:of|di)|alcun[ie]) \Z")
A_NOUN = pattern(rf" (?!{ROLES}\b)\w+s (?!(?:{LINKS}|{DEFINITE}|an?)\b)\w")
"""It has a verb of its own after it, as in "orc banners hang"."""
GONE = pattern(
    r"\b(?:(?<=\w )(?<!at )once(?! (?:a|an|per|the|they|every|more|again)\b)|formerly"
    r"|used to (?:live|be|hold|house|lair|nest)"
    r"|ago|no longer|(?:lived|camped|slept|dwelt|nested|been) here|vivevano|abitavano|un tempo"
    r"|(?:anni|secoli|tempo) fa)\b"
)
CLAUSE = re.compile(r"[^.,;:!?()\n]*")
ENDS_THE_NAME = pattern(
    rf"$|[^\w '’-]| [^\w]| (?:{LINKS}|{ROLES}|\w+(?:s|ing|ed|er|ly))\b",
)
ROLE = pattern(rf" {ROLES}\b")
SPOKEN_OF = pattern(rf"(?:\b(?:{DEFINITE}|{OWNING}|an?|any|each|that) |\d, |[-'’])\Z")
OPENS = re.compile(r"(?:^|[.:!?\n] ?)\Z")
BECOME = pattern(
    r"\b(?:(?:rise|animate|awaken|return|get up|come back|si (?:ri)?alzano|sorgono) (?:as|come)"
    r"|(?:turn|change) into|become|are (?:really|actually|in fact)|diventano|sono in realtà) \Z"
)
SKELETON = pattern(r"skeletons?|scheletr[oi]")
AT_REST = pattern(
    rf"(?: in \w+(?: \w+)?)? (?:{OWNING}|lies?|lying|hangs?|rests?"
    r"|slump\w*|sprawl\w*|giac\w+|pend\w+)\b"
)
STIRS = pattern(
    r"\b(?:(?:re)?animat|anim[ae]|rises?\b|attac[kc]|undead|guard|wait|fight|a?wake|arm(?:ed|at)"
    r"|wield|lurk|prowl|ambush|patrol|(?:ri)?alza|non mort|agguato|combatt|stands?\b|gets? up)"
)
"""What only a creature does."""
ROSTER = pattern(
    r"\b(?:(?:monsters?|inhabitants?|occupants?|encounters?|creatures?|foes?|enemies|denizens?"
    r"|guards|guardians?|mostr[oi]"
    r"|abitanti|occupanti|incontro|creatur[ae]|nemici)(?: ?\([^()\n]{1,60}\))? ?(?::|[-–—|] |\n)\s*"
    r"|(?:occupied|inhabited) by |(?:occupat|abitat)[oa] da )"
    r"((?:[^.:\n]|\n(?=- )){1,300})"
)
LISTED_NAME = (
    rf"(?P<name>[^\W\d_][^\W\d]*(?:(?:[-'’]| (?!(?!{OWNING}\b){LINKS}\b|x\b))[^\W\d_]+){{0,4}})"
)
NO_NAME = pattern(rf"(?:{MEASURES}|{LINKS})\b")
ITEM_STARTS = r"(?:^|(?<=[,;] )|(?<=- )|(?<=\band )|(?<=\be ))"
LISTED = [
    re.compile(
        rf"{ITEM_STARTS}(?!(?i:{WORDED}|an?) )(?P<count>)"
        r"(?P<name>[A-Z][a-z-]+(?: [A-Z][a-z-]+){1,3})(?=[,;\n]|$)"
    ),
    pattern(rf"{ITEM_STARTS}(?:{COUNT} |(?={INDEFINITE} (?-i:[A-Z]))\w+ ){LISTED_NAME}"),
    pattern(
        rf"{ITEM_STARTS}(?!and |e ){LISTED_NAME}(?: ?\([x×]?| ?[x×] ?)(?P<count>{AMOUNT})(?:\)"
        rf"|(?= ?(?:[,;\n]|$)))"
    ),
]


@dataclass(frozen=True)
class Met:
    start: int
    end: int
    count: str = ""
    """Empty if none is said."""


def met(text: str, floor: int, start: int, end: int, *, everyday: bool, own: bool) -> Met | None:
    """Judge the name between `start` and `end` by the words around it.

    An `everyday` name mostly means something else. One that is the adventure's `own` never does.
    """
    name, before, after = (
        text[start:end],
        text[max(floor, start - 80) : start],
        text[end : end + 80],
    )
    lead = COUNT_BEFORE.search(before)
    lead = None if lead and A_PLACE.search(before, 0, lead.start()) else lead
    if _is_absent(before, lead.start() if lead else len(before), after):
        return None
    if count := COUNT_AFTER.match(after):
        return Met(start, end + count.end(), counted(count[count.lastindex or 1]))
    plural = bool(re.search(r"(?i)(?:[^us]s|men|i|he)$", name))
    is_bones = SKELETON.fullmatch(name) and (not plural or AT_REST.match(after))
    if is_bones and not STIRS.search(text, max(0, start - 300), end + 300):
        return None
    whole = bool(ENDS_THE_NAME.match(after))
    said = counted(lead["count"] or "") if lead else ""
    if name[0].isupper() and A_TITLE.match(after) and not (said and plural):
        return None
    if lead and not lead["count"]:
        is_listed = floor and before[: lead.start()].strip(", ") == "and"
        stands = bool(whole or lead["italian"] or ((own or is_listed) and after[:1] == " "))
        return Met(start - len(lead[0]), end) if stands and not everyday else None
    if lead:
        stands = plural or whole or is_italian(text) or (said == "1" and not everyday)
        return Met(start - len(lead[0]), end, said) if said and stands else None
    if plural and BECOME.search(before):  # as many as there were corpses or statues
        earlier = phrases(text, max(floor, start - 160), start)
        return Met(start, end, next((e.count for e in reversed([*earlier]) if e.count), ""))
    if PAGE_REFERENCE.match(after) or (plural and not everyday and SEVERAL.search(before)):
        stands = True
    elif DID.match(after) or (not (plural or own) and A_NOUN.match(after)):
        stands = False
    elif own:
        stands = not (SPOKEN_OF.search(before) and (plural or not name.istitle()))
    elif everyday or SPOKEN_OF.search(before):
        stands = False
    else:
        is_alone = ROLE.match(after) or not after[:2].strip(" .,;:)\n")
        stands = bool((OPENS.search(before) and (plural or whole)) or (is_alone and not plural))
    return Met(start, end) if stands else None


def _is_absent(before: str, lead: int, after: str) -> bool:
    """Tell whether it is a likeness, dead or away. Its count or article begins at `lead`."""
    halves = CLAUSE.findall(before[::-1])[0][::-1], CLAUSE.findall(after)[0]
    is_likeness = A_LIKENESS.search(before) or A_LIKENESS.search(before, 0, lead)
    is_away = ELSEWHERE.match(after) or GONE.search("foe".join(halves))
    return bool(is_likeness or is_away or NOT_ALIVE.match(after))


def strangers(text: str) -> Iterator[Phrase]:
    """Yield the creatures that a text lists as such, or counts with capitals as they lurk."""
    for roster in ROSTER.finditer(text):
        items = sorted((e for each in LISTED for e in each.finditer(roster[1])), key=re.Match.start)
        for item in items:
            at, count, name = roster.start(1), counted(item["count"] or "1"), item["name"]
            if count and not (LIFELESS.fullmatch(name) or NO_NAME.match(name)):
                yield Phrase(at + item.start(), at + item.end(), name, count, False, name)
    for each in phrases(text, 0, len(text)):
        is_named = each.count and each.name.istitle() and not LIFELESS.fullmatch(each.noun)
        if is_named and STIRS.match(text, each.end + 1):
            yield each
