"""Finding a block's name and count in the text before its first label."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

LOOK_BACK = 1500
LONGEST_NAME = 80
MOST_WORDS = 7
MOST_FOES = 999

NUMBER_WORDS = {
    word: number
    for words in (
        "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
        "sixteen seventeen eighteen nineteen twenty",
        "uno due tre quattro cinque sei sette otto nove dieci undici dodici",
    )
    for number, word in enumerate(words.split(), 1)
} | {
    "pair of": 2,
    "brace of": 2,
    "couple of": 2,
    "trio of": 3,
    "coppia di": 2,
    "half a dozen": 6,
    "half-dozen": 6,
    "dozen": 12,
    "dozzina di": 12,
    "score of": 20,
    "venti": 20,
    "two dozen": 24,
    "thirty": 30,
    "trenta": 30,
    "forty": 40,
    "fifty": 50,
    "hundred": 100,
    "cento": 100,
}
WORDED = "|".join(sorted(NUMBER_WORDS, key=len, reverse=True))
AMOUNT = r"(?:\d{0,2}d\d{1,3}(?:[+-]\d{1,2}| ?[x×] ?\d{1,3}\b)?|\d{1,3}-\d{1,3}|\d{1,9})"
COUNT_FIRST = re.compile(
    rf"(?<![^\s(])({AMOUNT}|{WORDED})(?: ?[x×] | ?×| {{1,2}})"
    r"(?!(?:or|and|to|feet|foot|ft|gp|sp|hd|level|metri|mo)\b)(?=[^\W\d])",
    re.IGNORECASE,
)
COUNT_LAST = re.compile(rf"\([x×]? ?({AMOUNT})\)|\[({AMOUNT})\]|(?: x|×) ?({AMOUNT})$")
ARTICLE = re.compile(r"\b(?:an?|the|their|some|una?|il|lo|la|gli)\s", re.IGNORECASE)
PLACE = re.compile(r"\b(?:rooms?|areas?|level|page|stanza|livello) \Z", re.IGNORECASE)
PRONOUN = re.compile(r"(?:it|they|he|she)\b", re.IGNORECASE)
TYPE_LINE = re.compile(
    r"(?i)(?:tiny|small|medium|large|huge)\b.*[-,] ?(?:lawful|neutral|chaotic|any)"
)
PROSE = re.compile(
    r"^(?:and|e) |\b(?:as an?|is|are|was|were|here|there|this|their|has|have"
    r"|by|contains?|holds?|sono|è|qui|c['’]è)\b",
    re.IGNORECASE,
)
SENTENCE_END = re.compile(r"(?<!\b[A-Z][rt])(?<!\b[A-Z])(?<!Sgt|Cpt|Mrs)(?<!Capt)[.!?:;][\"”)]?\s")
LINE = re.compile(r".+")
COLUMN_HEADS = re.compile(r"\s*\t[^\t]*\w[^\t]*\t\s*\w")
BARE_WORDS = re.compile(r"[^\W\d][^\W\d_]*(?:[ '’,-]{1,2}[^\W\d_]+){0,3},?")
ROOM_NUMBER = re.compile(r"^\d{1,3}[a-z]?[.)]\s")
TRIM = ' \t\n#-:;,.([=>"“”*'


@dataclass(frozen=True)
class Title:
    start: int
    name: str = ""
    count: int = 1
    rolled: bool = False
    from_prose: bool = False
    unread: tuple[str, ...] = ()
    line_above: str = ""


def find(text: str, floor: int, first_label: int, bold: Sequence[tuple[int, int]] = ()) -> Title:
    """The title that lies between the end of the last block and this one's first label."""
    floor = max(floor, first_label - LOOK_BACK)
    found = LINE.finditer(text, floor, first_label)
    lines = [(line.start(), line[0]) for line in found if any(map(str.isalnum, line[0]))]
    if not lines:
        return Title(first_label)
    start, line = lines[-1]
    leads_in = start + len(line) == first_label or text[start:first_label].rstrip().endswith("(")
    if leads_in or line.rstrip().endswith(":"):
        if len(lines) > 1 and _runs_on(*lines[-2], start, line):
            start = lines[-2][0]
        named = _in_sentence(start, text[start:first_label])
        named = _in_bold(text, floor, first_label, bold, named) or named
    else:
        named = _heading(lines) or _in_sentence(start, line)
    return replace(named, line_above=_line_above(text, floor, lines, named))


def _in_bold(
    text: str, floor: int, first_label: int, bold: Sequence[tuple[int, int]], plain: Title
) -> Title | None:
    """Bold words among those taken for the name, or those that its "It" or "They" stands for."""
    if not (before := bisect_left(bold, (first_label - 1,))):
        return None
    start, end = bold[before - 1]
    words = text[start:end]
    if start < floor or end > first_label or "\n\n" in text[start:first_label]:
        return None
    if words.rstrip().endswith((":", ".")) or not any(map(str.isalpha, words)):
        return None
    if start >= plain.start:
        found = title(plain.start, words, from_prose=plain.from_prose)
        return replace(plain, name=found.name) if found.count in (1, plain.count) else found
    sentence = SENTENCE_END.split(text[end:first_label])[-1].lstrip()
    if not PRONOUN.match(sentence):
        return None
    count = COUNT_FIRST.search(text[max(floor, start - 16) : start + 1].replace("\n", " "))
    counted = count and count.end() == len(count.string) - 1
    return title(start, f"{count[1]} {words}" if count and counted else words, from_prose=True)


def _line_above(text: str, floor: int, lines: list[tuple[int, str]], named: Title) -> str:
    """A few bare words right over a name: its first half, or a heading. Only a person can tell."""
    for start, line in lines:
        if start + len(line) + 1 == named.start and text[named.start].isalpha():
            words = line.strip()
            is_whole = start > floor or start == 0
            is_new = words.casefold() not in named.name.casefold()
            if is_whole and is_new and len(words) < LONGEST_NAME and BARE_WORDS.fullmatch(words):
                return words
    return ""


def _runs_on(start: int, line: str, next_start: int, next_line: str) -> bool:
    if next_start > start + len(line) + 1 or line.startswith("#") or line.rstrip()[-1] in ".:!?)":
        return False
    begins = next_line.lstrip()
    return bool(
        begins[0].islower()
        or (line.startswith(". ") and BARE_WORDS.fullmatch(line[2:].strip()))
        or COUNT_LAST.match(begins)
        or re.search(r"(?:^|\s)\d\d?\s?$", line[-5:])
    )


def _heading(lines: list[tuple[int, str]]) -> Title | None:
    """The nearest line that looks like a name, for a description may stand under it."""
    below = ""
    if len(lines) > 1 and COLUMN_HEADS.match(lines[-1][1][:LONGEST_NAME]):
        lines = lines[:-1]
    headed = any(line.startswith("#") for _, line in lines)
    gaps = [later - start - len(line) > 1 for (start, line), (later, _) in pairwise(lines)]
    for place, (start, line) in reversed(list(enumerate(lines))):
        words = ROOM_NUMBER.sub("", line.strip(TRIM))
        short = len(words) <= LONGEST_NAME and len(words.split()) <= MOST_WORDS
        ends_sentence = line.rstrip()[-1] in ".!?,;"
        goes_on = below[:1].islower() or (below and words[:1].islower())
        under_heading = place and lines[place - 1][1].startswith("#")
        describes = (
            TYPE_LINE.match(words[:LONGEST_NAME])
            or (headed and "\t" in words)
            or (under_heading and sum(map(str.islower, words.split())) >= 4)
        )
        # The first of a list of other things, which an empty line parts from the block.
        listed = any(gaps[place:]) and not gaps[place] and not words[:1].isupper()
        is_other = ends_sentence or goes_on or ": " in words or describes or listed
        if short and (line.startswith("#") or not is_other):
            return title(start, words)
        below = line.lstrip()
    return None


def _in_sentence(start: int, lead: str) -> Title:
    lead = lead.rstrip(TRIM)
    cut = max((end.end() for end in SENTENCE_END.finditer(lead)), default=0)
    cut += len(lead[cut:]) - len(lead[cut:].lstrip(TRIM + ")"))
    words = re.sub(r"\s", " ", lead[cut:])
    numbers = (number.start() for number in COUNT_FIRST.finditer(words))
    counts = [at for at in numbers if not (_bracketed(words, at) or PLACE.search(words[:at][-9:]))]
    long = len(words.split()) > MOST_WORDS or PROSE.search(words)
    if counts:
        skip = counts[-1]
    elif long:
        skip = max((article.end() for article in ARTICLE.finditer(words)), default=0)
    else:
        article = re.match(r"(?:[Aa]n?|[Uu]n[oa]?) (?=[a-z])", words)
        skip = article.end() if article else 0
    if len(words) - skip > LONGEST_NAME:
        return Title(start + cut)
    return title(start + cut + skip, words[skip:], from_prose=bool(skip or long))


def _bracketed(words: str, at: int) -> bool:
    behind = words[max(at - 40, 0) : at]
    return behind.rfind("(") > behind.rfind(")")


def title(start: int, words: str, *, from_prose: bool = False) -> Title:
    """Take the count out of "4 orcs", "Orcs (4)" or "4 x Orc"."""
    words = " ".join(words.strip(TRIM).split())
    amount = "1"
    if found := COUNT_LAST.search(words) or COUNT_FIRST.match(words):
        amount = next(filter(None, found.groups())).casefold()
        words = " ".join(f"{words[: found.start()]} {words[found.end() :]}".split())
    name = words.strip(TRIM)
    name = (f"{name}>" if name.rfind("<") > name.rfind(">") else name)[:LONGEST_NAME]
    count = int(amount) if amount.isdecimal() else NUMBER_WORDS.get(amount)
    if count and count <= MOST_FOES:
        return Title(start, name, count, from_prose=from_prose)
    return Title(start, name, 1, count is None, from_prose, (amount,))
