"""Just enough English and Italian to find "four slag beetles" in a sentence."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from foes.statblocks.titles import AMOUNT, MOST_FOES, WORDED
from scarbook.adventures.reading.prose.amounts import plainly

LONGEST = 5
"""In words."""


def any_of(words: str) -> str:
    return f"(?:{'|'.join(words.split())})"


def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


PLACING = any_of(
    "in into on onto at to from with within without under underneath beneath below above over "
    "behind beside between among near around across through along against inside outside toward "
    "towards upon atop past for like nel nell[aoe]? nei negli su sul sull[aoe]? sui sugli a al "
    "all[aoe]? ai agli con per tra fra sotto sopra dietro dentro verso presso accanto"
)
OWNING = any_of("of di d del dell[aoe]? dei degli")
DEFINITE = any_of("the their his her its this these those il lo la l i gli le quest[oaie]")
INDEFINITE = any_of("an? un[oa]?")
LINKS = any_of(
    f"{PLACING} {OWNING} and or but by as is are was were has have that who which if when while "
    "where unless will can may here there each all also now still not they it he she them named "
    "called e ed o ma da dal dall[aoe]? dai dagli che se è sono ci c si qui non ha hanno"
)
PLACED = pattern(rf"\b(?:{PLACING}|(?:with|con) [^,.;:]{{1,60}} (?:and|e))[ '’]\Z")
"""What makes the next words a place or a means."""
SMALL_WORD = pattern(f"{LINKS}|{DEFINITE}|{INDEFINITE}|{WORDED}")
MEASURES = any_of(
    "feet foot ft inch inches yards? miles? [cegps]p m[aeopr] metri rounds? turns? turni hours? "
    "days? years? min minutes? hd hp pf dv xp ac ml mv damage danni points? chance levels? "
    "times? more"
)
LIFELESS = pattern(
    any_of(
        "door gate wall floor ceiling room chamber hall corridor passage tunnel cave stair step "
        "exit entrance alcove niche pillar column arch window pit pool well fountain altar throne "
        "table chair bench bed bunk chest box crate barrel sack urn coffin sarcophag(?:us|i) cage "
        "chain rope torch lamp lantern candle brazier fire shel(?:f|ve) pile heap rug curtain "
        "tapestr(?:y|ie) claw fang arm leg hand head eye wing sword spear dagger spell attack air "
        "noise smell water stat statistic number note treasure monster creature thing "
        "beast foe enem(?:y|ie) encounter inhabitant occupant bestiary appendix"
    )
    + "(?:e?s)?|"
    + any_of(
        "port[ae] mur[oi] paret[ei] pavimento soffitto stanz[ae] sal[ae] corridoio scal[ae] "
        "colonn[ae] pozz[oia] altare trono tavol[oi] lett[oi] forzier[ei] cass[ae] bott[ei] "
        "bar[ae] "
        "sarcofag(?:o|hi) gabbi[ae] caten[ae] torc(?:ia|e) artigli spad[ae] incantesimi rumore "
        "statistiche mostr[oi] creatur[ae] nemic[oi] incontro abitanti bestiario appendice"
    )
    + f"|{MEASURES}"
)
"""The furniture of rooms and of rules, and words too general to be a foe's name."""
DIGIT = any_of("one two three four five six seven eight nine")
TENS = rf"(?:twenty|thirty|forty|fifty)[- ]{DIGIT}"
COMPOUND = rf"(?:{DIGIT}|\d\d?) [a-z]+ed\b"
"""After an article it describes and does not count, as in "a two headed dog"."""
COUNT = (
    rf"(?!(?<=\b[Aa] ){COMPOUND})(?P<count>{AMOUNT.replace('}-', '}[-–]')}|{TENS}|{WORDED})"
    r"(?: ?[x×])?(?: \(\d{0,2}d\d{1,3}\))?"
)
GROUP = any_of(
    "swarm pack band gang group flock herd colony horde tribe sciame branco banda gruppo"
)
A_GROUP = pattern(rf"{GROUP} of ")
LEAD = pattern(
    rf"(?<![\w#/+–-])(?<!\d[.,])(?:{COUNT} |(?P<one>{INDEFINITE})[ '’]|(?P<the>{DEFINITE})[ '’])"
)
NEXT_WORD = re.compile(
    rf"(,? |)(^{COMPOUND}|[^\W\d_]+(?:-[^\W\d_]+)*(?:['’]s?(?= ))?)(?![\w'’]|-\d)"
)
PLURAL = pattern(r"(?:[^sui'’]s|men|folk|mice|fish|[gm]us)$")
LONG_WORD = re.compile(r"\b[^\W\d_]{2,}([a-zà-ù])\b")
PROPER = re.compile(r"[A-Z][a-z’'-]+(?: (?:(?:of|the|di|del) )*[A-Z][a-z’'-]+){1,4}\b")
COMES_FIRST = pattern(
    r"(?:grand|enorm|gross|piccol|vecchi|giovan|antic|feroc|orribil|gigantesc|altr)h?[oaie]?"
)
"""The Italian adjectives that stand before their noun."""
ITALIAN_COMPLEMENT = pattern(rf" {OWNING}[ '’][^\W\d_]+")
CLAUSE_END = pattern(r"(?<!\bvs)(?<!\bsv)(?<!\bv)[.!?](?!\S)|[;\n]")
SENTENCE_END = re.compile(r"(?<!\bvs)(?<!\b[A-Zp])[.!?][\"”)]?\s|\n")


@dataclass(frozen=True)
class Phrase:
    start: int
    """Of its count or article."""
    end: int
    name: str
    count: str
    """Empty if none is said."""
    is_indefinite: bool
    noun: str


@lru_cache(maxsize=4)
def is_italian(text: str) -> bool:
    """Tell by the vowels in which most of its words end, and few English ones."""
    endings = LONG_WORD.findall(text[:600])
    return sum(each in "aioàùò" for each in endings) > 0.28 * len(endings)


def counted(said: str) -> str:
    """Return a count as a number, dice or a range. What can be no number of foes is empty."""
    said = said.lower().replace("–", "-")
    said = plainly(said) if said[:2].isalpha() else said
    return said if not said.isdecimal() or 0 < int(said) <= MOST_FOES else ""


def phrases(text: str, start: int, end: int) -> Iterator[Phrase]:
    """Yield those that begin with a count or an article."""
    italian = is_italian(text)
    for lead in LEAD.finditer(text, start, end):
        count = counted(lead["count"] or "")
        is_plural = None if lead["the"] else count not in ("", "1")
        name = name_at(text[lead.end() : min(end, lead.end() + 100)], is_plural, italian=italian)
        is_pronoun = count == "1" and PLURAL.search(name.partition(" ")[0])  # "one holds a lamp"
        if name and (count or not lead["count"]) and not is_pronoun:
            noun = noun_of(name, italian=italian)
            yield Phrase(lead.start(), lead.end() + len(name), name, count, bool(lead["one"]), noun)


def noun_of(name: str, *, italian: bool) -> str:
    words = re.split(rf"(?i) {OWNING}\b|[,(] ?(?=\w+\)?$)", A_GROUP.sub("", name))[0].split()
    words = words or [name]
    return words[bool(words[1:] and COMES_FIRST.fullmatch(words[0]))] if italian else words[-1]


def name_at(text: str, is_plural: bool | None, *, italian: bool) -> str:
    """Return the name that the text begins with, which stops short of its verb."""
    group = A_GROUP.match(text)
    if group and (members := name_at(text[group.end() :], True, italian=False)):
        return group[0] + members
    words: list[re.Match[str]] = []
    while len(words) < LONGEST and (word := NEXT_WORD.match(text, words[-1].end() if words else 0)):
        if SMALL_WORD.fullmatch(word[2]) or (word[1] == ", " and (italian or not is_plural)):
            break
        words.append(word)
    if not words:
        return ""
    if (proper := PROPER.match(text)) and not is_plural:
        return proper[0]
    goes_on = bool(re.match(r",? [^\W\d]", text[words[-1].end() :]))
    if italian:
        return _italian_name(text, words, goes_on=goes_on)
    for place, word in enumerate(words):
        if PLURAL.search(word[2]):
            if not place and is_plural is False and goes_on:
                continue  # as in "a gallows tree"
            is_last = place + 1 == len(words) and not goes_on
            after = text[word.end() :].split()[:1]
            agrees = is_plural or (is_plural is None and after in (["are"], ["have"], ["who"]))
            is_noun = agrees or not place or word[2][0].isupper() or (is_last and is_plural is None)
            is_noun = is_noun or (is_plural is None and place + 1 < len(words))
            return text[: (word if is_noun else words[place - 1]).end()]
    words = [*words[:1], *(each for each in words[1:] if "," not in text[: each.end()])]
    while words[1:] and re.search(r"(?:ing|ed|ly)$", words[-1][2]) and goes_on:
        words.pop()
    return text[: words[-1].end()]


def _italian_name(text: str, words: list[re.Match[str]], *, goes_on: bool) -> str:
    """The noun comes first. What follows is a verb if it ends as one, or ends a run of words."""
    noun = int(bool(words[1:] and COMES_FIRST.fullmatch(words[0][2])))
    end = words[noun].end()
    for word in words[noun + 1 :]:
        is_verb = re.search(r"(?:[ao]n|nn|nd)o$", word[2]) or (goes_on and word is words[-1])
        if is_verb and word[2].islower():
            return text[:end]
        end = word.end()
    complement = ITALIAN_COMPLEMENT.match(text, end)
    return text[: complement.end() if complement else end]


def sentence_around(text: str, start: int, end: int, reach: int = 160) -> tuple[int, int]:
    floor, ceiling = max(0, start - reach), min(len(text), end + reach)
    stops = [each.end() for each in CLAUSE_END.finditer(text, floor, start)]
    stop = CLAUSE_END.search(text, end, ceiling)
    return stops[-1] if stops else floor, stop.start() if stop else ceiling
