"""Which lines begin rooms. Many lines begin with a number; keys are those that count up alike."""

import re
from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import mode

from scarbook.adventures.reading.lines import (
    BREAK,
    ENDS_SENTENCE,
    LEAST_HEADING,
    LEVEL,
    PARAGRAPH,
    WRAP,
    Line,
    has_capitals,
)

LONGEST_SKIP = 6
LONGEST_SURE_SKIP = 200
NEARBY = 8
MOST_OPEN = 8
"""Series of one style that may still go on."""
WORDS = (
    "room|rm\\.?|site|area|chamber|location|hex|encounter|cave|zone|stanza|sala|luogo|zona|punto"
)
KEY = (
    r"(?P<key>(?P<series>[a-z]?\d{1,2}[-.](?=\d)|[a-z]{1,2}-?)?"
    r"(?P<number>\d{1,4})(?P<part>\.[a-z](?= )| [a-z](?=:)|[a-z])?)"
)
OTHERS = r"(?P<others>(?:\.?(?:, ?| ?[&–] ?|-| and | e | y )\d{1,3}){1,3}(?=[-.:)]\D))?"
ORNAMENT = r"(?:-|={1,6}|[\u2600-\u2775\U0001f300-\U0001faff]\ufe0f?)"
KEY_FIRST = re.compile(
    rf"(?:{ORNAMENT} )?(?P<word>(?:{WORDS}) ?#?|[#§] ?)?"
    rf"[(\[]?{KEY}{OTHERS}"
    r"(?:(?P<mark>[.°]?[.:)\]]+(?!\d)(?: [-–—])?"
    r"|[ ,]?[-–—|·•/]+ | ?[–—](?!\d)|-(?=(?-i:[A-ZÀ-Ý])))"
    r" ?| |$|(?<=\d)(?=(?-i:[A-Z][a-z]{2})))",
    re.IGNORECASE,
)
KEY_LAST = re.compile(rf" [(\[](?:room |area |stanza |#)?{KEY}[)\]]$", re.IGNORECASE)
HEX = re.compile(r"[0-6]\d\.?[0-6]\d")
RANGE = re.compile(r"(\d+)[-–](?:\d+-)*(\d+)")
DATE = re.compile(
    r"(?:january|february|march|april|may|june|july|august|(?:sept|nov|dec)ember|october|gennaio"
    r"|febbraio|marzo|aprile|maggio|giugno|luglio|agosto|(?:sett|nov|dic)embre|ottobre)"
    r"(?:,? \d+)?(?:$|[.:,] | [-–—] )",
    re.IGNORECASE,
)
DICE = re.compile(r"\d*d(?:4|6|8|10|12|20|66|100)\b(?![.:])", re.IGNORECASE)
STATS = re.compile(r"\b(?:AC|HD|CA|DV):? ?-?\d|\d ?(?:HP|PF)\b", re.IGNORECASE)
IN_A_STAT_BLOCK = re.compile(r"(?:\w+ )?(?:AC|HD|HP|XP|ML|MV|PF) ?\d", re.IGNORECASE)
PLACES = re.compile(r"\b(?:key|rooms|areas|locations|stanze|luoghi|aree|legenda)\b", re.IGNORECASE)
CONTENTS = re.compile(r"(?:\. ?){4}\d+$")
TITLE = re.compile(r"((?:[^\s.:!?|]+ ){0,5}?[^\s.:!?|]+)(?:[.:]+(?: |$)| [-–—|] |$)")
LISTS = re.compile(
    r"rumou?r|hook|(?:^|of )contents|licen[sc]e|wandering|dicerie|voci|ganci|indice|licenza",
    re.IGNORECASE,
)
OGL = re.compile(r"1\W+definitions|15\W+copyright notice", re.IGNORECASE)
CHAPTERS = re.compile(r"introdu|background|appendi|credits|overview|premessa", re.IGNORECASE)


@dataclass
class Key:
    place: int
    key: str
    order: tuple[str, int, str]
    """For "B2a": "b", 2 and "a"."""
    style: str
    """Its traits, such as "bold-word"."""
    sure: bool
    """It is a heading, or says "Room"."""
    title: str | None
    rest: str
    """What follows the title."""
    untitled: str
    """What follows the key."""
    marked: bool = False
    """Its type shows where the title ends."""

    @property
    def numbers(self) -> list[int]:
        """Return those of all the rooms that it stands for, as "7-9" and "7 and 10" do."""
        if self.order[0] or self.key.isalnum():
            return [self.order[1]]
        if found := RANGE.fullmatch(self.key):
            return [self.order[1], *range(int(found[1]) + 1, int(found[2]) + 1)]
        return [int(number) for number in re.findall(r"\d+", self.key)]


def series_in(lines: Sequence[Line], taken: set[int]) -> list[list[Key]]:
    """Return every series of numbers that count up in one style, but for the lines taken."""
    mixed_case = has_capitals(lines)
    taken = taken | _licence(lines)
    found = (_key(lines, at, mixed_case) for at in range(len(lines)) if at not in taken)
    return list(_series(list(_without_references([key for key in found if key], lines)), lines))


def _without_references(keys: list[Key], lines: Sequence[Line]) -> Iterator[Key]:
    """Leave out the end of "see room 9." that wraps, if that key begins afresh nearby."""

    def goes_on(key: Key) -> bool:
        return lines[key.place].gap != PARAGRAPH and lines[key.place - 1].text[-1].islower()

    for at, key in enumerate(keys):
        is_item = at and keys[at - 1].place == key.place - 1 and len(keys[at - 1].untitled) < 60
        near = keys[max(0, at - NEARBY) : at + NEARBY] if goes_on(key) and not is_item else []
        twins = (each for each in near if (each.style, each.order) == (key.style, key.order))
        if all(map(goes_on, twins)):
            yield key


def _licence(lines: Sequence[Line]) -> set[int]:
    """Return the places of the Open Game License, whose fifteen clauses end many a module."""
    clauses = [(at, found[0]) for at, line in enumerate(lines) if (found := OGL.match(line.text))]
    pairs = [(a, b) for (a, _), (b, last) in pairwise(clauses) if last.startswith("15")]
    return {place for first, last in pairs for place in range(first, last + 1)}


def likeliest(all_series: list[list[Key]], lines: Sequence[Line]) -> list[list[Key]]:
    """Return the series of rooms. The most convincing claim their stretch of the book first."""
    found, all_series = all_series, [_trimmed(each) for each in all_series if _may_be(each)]
    all_series = _without_chapters(all_series, lines)
    all_series = [each for each in all_series if each[0].sure or _has_substance(each, lines)]
    if any(len(each) > 2 and all(lines[key.place].rank for key in each) for each in all_series):
        all_series = [each for each in all_series if not _is_a_short_list(each, lines)]
    chosen: list[list[Key]] = []
    spans: list[tuple[int, int]] = []
    styles: set[str] = set()
    numbers: set[tuple[str, int]] = set()
    convincing = 0
    for series in sorted(all_series, key=_doubtfulness):
        first, span = series[0], (series[0].place, series[-1].place)
        at = bisect_left(spans, span)
        crosses = any(a < span[1] and span[0] < b for a, b in spans[max(0, at - 1) : at + 1])
        prefix, number = first.order[:2]
        is_next = (prefix, number - 1) in numbers and (prefix, number) not in numbers
        is_like = first.style in styles and number < 1000
        if "bare" in first.style and convincing:  # a number with no mark may well be a count
            is_like = is_like and (_counts(series) or (len(series) > 1 and _is_dense(series)))
            is_next = is_next and _is_dense(series)
        if convincing and _are_days(series):
            fits = False
        elif (first.sure and (is_next or is_like)) or (is_like and prefix and lines[span[0]].rank):
            fits = True
        elif first.sure and convincing and not (len(series) > 1 and _counts(series)):
            fits = False  # as dates and "10 Things to Know" do not
        elif crosses or _is_listed(lines, first):
            fits = False
        elif _convinces(series):
            is_long = "bold" in first.style and _mean_length(series, lines) > 200
            alike = first.sure or first.style in styles or is_long
            fits = convincing < 3 or alike
        else:
            goes_on = first.style in styles and (first.order[1] > 1 or lines[first.place - 1].rank)
            fits = bool(goes_on and len(series) > 1) or (not convincing and len(series) > 2)
            fits = fits or (not chosen and (first.sure or len(series) > 1))
        if fits:
            chosen.append(series)
            styles.add(first.style)
            numbers |= {(key.order[0], each) for key in series for each in key.numbers}
            convincing += len(series) * _convinces(series)
            if not crosses:
                insort(spans, span)
    return _with_strays(chosen, found, lines)


def _trimmed(series: list[Key]) -> list[Key]:
    """Leave out a last "100 Names" that is far beyond the keys before it."""
    *others, last = series
    is_far = len(others) > 2 and _step(others[-1], last) > LONGEST_SKIP and last.order[1] % 100 != 1
    return others if is_far and "bare" in last.style and _is_dense(others) else series


def _without_chapters(all_series: list[list[Key]], lines: Sequence[Line]) -> list[list[Key]]:
    """Numbered headings are chapters if as many lesser ones count from 1 under them."""
    ranks = [lines[series[0].place].rank for series in all_series]
    under: Counter[int] = Counter()
    for rank in range(1, LEAST_HEADING - 1):
        owner = {
            key.place: at
            for at, series in enumerate(all_series)
            if ranks[at] == rank
            for key in series
        }
        headings = [at for at, line in enumerate(lines) if 0 < line.rank <= rank] if owner else []
        for series, own in zip(all_series, ranks, strict=True):
            first, at = series[0], bisect_left(headings, series[0].place)
            if at and own > rank and first.sure and first.order[:2] == ("", 1) and len(series) > 2:
                under[owner.get(headings[at - 1], -1)] += len(series)
    return [series for at, series in enumerate(all_series) if under[at] < len(series)]


def _with_strays(
    chosen: list[list[Key]], found: list[list[Key]], lines: Sequence[Line]
) -> list[list[Key]]:
    """Add the keys that were typed a little differently, but stand just where rooms are missing."""
    rooms = {key.place: (key, series) for series in chosen for key in series}
    places = sorted(rooms)

    def home(key: Key) -> list[Key] | None:
        at = bisect_left(places, key.place)
        if key.place in rooms or not at or lines[key.place].gap == WRAP:
            return None
        before, series = rooms[places[at - 1]]
        is_strong = bool(lines[key.place].rank or lines[key.place].bold)
        if before is series[-1] or key.order[2]:
            may = is_strong and key.title and key.order[1] - before.order[1] <= 1
        else:
            may = is_strong or "bare" not in key.style
        is_between = before is series[-1] or key.order < rooms[places[at]][0].order
        return series if may and is_between and 0 < _step(before, key) <= LONGEST_SKIP else None

    homes = [[(key, home(key)) for key in series] for series in found]
    for strays in (each for each in homes if all(series for _, series in each)):
        for key, series in strays:
            insort(series or [], key, key=lambda key: key.place)
    return chosen


def _doubtfulness(series: list[Key]) -> tuple[bool, bool, bool, int]:
    is_a_count = ("bare" in series[0].style and not _counts(series)) or _are_days(series)
    return not _convinces(series), not _is_dense(series), is_a_count, -len(series)


def settle_titles(chosen: list[list[Key]]) -> None:
    """Where most keys of a style have no title, the first words of the others are none either."""
    for style in {series[0].style for series in chosen}:
        keys = [key for series in chosen if series[0].style == style for key in series]
        for key in keys if not _is_titled(keys) else ():
            key.title, key.rest = (key.title, key.rest) if key.marked else (None, key.untitled)


def unkeyed_places(lines: Sequence[Line]) -> list[list[Key]]:
    """With no keys at all: what stands under "Rooms", or headings that mostly have foes."""
    headings = [place for place, line in enumerate(lines) if line.rank]
    places: list[int] = []
    for start in [at for at in headings if PLACES.search(lines[at].text)][:1]:
        ends = (at for at in headings if at > start and lines[at].rank <= lines[start].rank)
        under = range(start + 1, next(ends, len(lines)))
        places = [at for at in under if lines[at].rank] or [
            at for at in under if lines[at].bold and lines[at].gap != WRAP and not lines[at].nested
        ]
    if len(places) < 3:
        peopled = [
            start
            for start, end in pairwise([*headings, len(lines)])
            if any(STATS.search(line.text, 12) for line in lines[start + 1 : end])
        ]
        rank = mode(lines[at].rank for at in peopled) if len(peopled) > 2 else None
        places = [at for at in headings if lines[at].rank == rank and at <= peopled[-1]]
        places = places if len(places) <= 2 * len(peopled) else []
    return [numbered(lines, places, "places")] if len(places) > 2 else []


def numbered(lines: Sequence[Line], places: list[int], style: str) -> list[Key]:
    """Return keys of our own for these headings, or lines that begin in bold."""
    series = []
    for number, place in enumerate(places, 1):
        head = lines[place].text if lines[place].rank else lines[place].bold
        rest = lines[place].text[len(head) :].lstrip(" .:")
        key = Key(
            place, str(number), ("", number, ""), style, True, head.strip("- .:"), rest, rest, True
        )
        series.append(key)
    return series


def _key(lines: Sequence[Line], place: int, mixed_case: bool) -> Key | None:
    line = lines[place]
    first = KEY_FIRST.match(line.text)
    found = first or (KEY_LAST.search(line.text) if line.rank else None)
    if not found or CONTENTS.search(line.text) or (DICE.match(found["key"]) and not line.rank):
        return None
    if not first and any(STATS.search(each.text[:12]) for each in lines[place + 1 : place + 2]):
        return None  # "Trolls (5)"
    rest = line.text[found.end() :] if first else line.text[: found.start()]
    word, bare = bool(first and first["word"]), bool(first and not first["mark"])
    bold = bool(line.bold) and not line.rank
    mid_sentence = line.gap == WRAP and not ENDS_SENTENCE.search(lines[place - 1].text[-6:])
    counts = (mixed_case and rest[:1].islower()) or (STATS.search(rest[:40]) and not line.rank)
    is_a_count = counts or mid_sentence or DICE.match(line.text)
    if bare and line.bold != found["key"] and is_a_count and not _in_a_row(lines, place):
        return None
    is_lone = bare and not (word or rest or bold or (line.text[0] == "0" and HEX.match(line.text)))
    if not line.rank and (is_lone or (word and mid_sentence)):
        return None
    if IN_A_STAT_BLOCK.match(line.text) or DATE.match(rest):
        return None
    title, after, marked = None, rest, False
    if line.rank and rest:
        title, after, marked = rest, "", True
    elif bold and (words := line.bold[found.end() :].strip()):
        title, after, marked = words, rest[len(words) :].lstrip(" .:-–—"), True
    elif (short := TITLE.match(rest[:100])) and (short.end() < 100):
        wraps = short[1] == rest and place + 1 < len(lines) and lines[place + 1].gap == WRAP
        title, after = (None, rest) if wraps else (short[1], rest[short.end() :])
    part = (found["part"] or "").lstrip(". ").lower()
    order = (found["series"] or "").casefold(), int(found["number"]), part
    others = re.findall(r"([-–]?) ?(\d+)", first["others"] or "") if first else []
    key = found["key"] + "".join(f"{dash or ', '}{number}" for dash, number in others)
    heading = 0 < line.rank < LEAST_HEADING
    strong = bool(line.bold or line.rank) and not heading
    traits = {"heading": heading, "bold": strong, "word": word, "nested": line.nested}
    traits |= {"bare": bare and not word, "last": not first, "bracketed": line.text[0] in "(["}
    style = "-".join(trait for trait, has in traits.items() if has) or "plain"
    title = title and title.strip(" .:-–—=")
    return Key(place, key, order, style, heading or word, title, after, rest, marked)


def _in_a_row(lines: Sequence[Line], place: int) -> bool:
    """Tell whether it is amid lines that count up, so that "5 Orc AC 6" is not five orcs."""
    opening = (re.match(r"\d{1,3}(?= [A-Z])", line.text) for line in lines[place - 1 : place + 2])
    numbers = [int(each[0]) for each in opening if each]
    return len(numbers) == 3 and numbers[0] + 1 == numbers[1] == numbers[2] - 1


def _step(last: Key, key: Key) -> int:
    """How far the key comes after the last, or 0 if it does not."""
    if HEX.fullmatch(last.key) and HEX.fullmatch(key.key):  # any hex may follow any other
        return int(last.key != key.key)
    if last.order[0] != key.order[0]:
        return 0
    if last.order[1] == key.order[1]:
        return int(last.order[2] < key.order[2])
    step = key.order[1] - last.order[1]
    skipped = key.order[1] - max(last.numbers)
    return step if step > 0 and skipped <= (LONGEST_SURE_SKIP if key.sure else LONGEST_SKIP) else 0


def _distance(last: Key, key: Key, lines: Sequence[Line]) -> tuple[bool, int, bool]:
    """Return what is least for the series that a key most likely goes on."""
    one, other = lines[last.place], lines[key.place]
    ends_alike = one.text.endswith(".") == other.text.endswith(".")
    is_next_item = key.place == last.place + 1 and one.gap == other.gap and ends_alike
    return key.sure and one.rank != other.rank, _step(last, key), not is_next_item


def _series(keys: list[Key], lines: Sequence[Line]) -> Iterator[list[Key]]:
    """A list inside a room does not end the rooms' series. Starting again under a heading does."""
    headings = [place for place, line in enumerate(lines) if line.rank]
    by_style: dict[str, list[list[Key]]] = {}
    for key in keys:
        still_open = by_style.setdefault(key.style, [])
        if (several := RANGE.fullmatch(key.key)) and int(several[1]) < int(several[2]):
            before = "", int(several[1]) - 1  # otherwise it is a level and a room
            if any((each[-1].order[0], max(each[-1].numbers)) == before for each in still_open):
                key.order = "", int(several[1]), ""
        if following := [each for each in still_open if _step(each[-1], key)]:
            min(following, key=lambda each: _distance(each[-1], key, lines)).append(key)
            continue
        under = bisect_left(headings, key.place)
        afresh = key.order[1] <= 1 and still_open and still_open[-1][0].order[0] == key.order[0]
        if afresh and bisect_left(headings, still_open[-1][-1].place) < under:
            heading = lines[headings[under - 1]]
            is_new = lines[key.place].rank and headings[under - 1] > still_open[-1][-1].place
            if is_new or heading.rank < LEAST_HEADING or LEVEL.match(heading.text):
                rank = lines[key.place].rank  # the chapter that it is in has not ended
                around = [each for each in still_open if 0 < lines[each[-1].place].rank < rank]
                yield from (each for each in still_open if not any(each is s for s in around))
                still_open[:] = around
        if len(still_open) == MOST_OPEN:
            yield still_open.pop(min(range(MOST_OPEN), key=lambda at: len(still_open[at])))
        still_open.append([key])
    for still_open in by_style.values():
        yield from still_open


def _may_be(series: list[Key]) -> bool:
    """Neither the book's chapters, nor numbers that happen to rise."""
    if any(CHAPTERS.match(key.title or "") for key in series[:2]):
        return False
    if "last" in series[0].style and len(series) < 2:
        return False  # "Wolves (12)"
    return series[0].sure or _is_dense(series)


def _are_days(series: list[Key]) -> bool:
    """Tell whether bare numbers all have one name after them, as in an invented month."""
    titles = {key.title for key in series}
    return "bare" in series[0].style and len(titles) == 1 < len(series) and any(titles)


def _is_a_short_list(series: list[Key], lines: Sequence[Line]) -> bool:
    is_tight = series[-1].place - series[0].place < len(series) and series[0].order[:2] == ("", 1)
    return is_tight and lines[series[-1].place].gap == BREAK and _mean_length(series, lines) < 100


def _is_dense(series: list[Key]) -> bool:
    if all(HEX.fullmatch(key.key) for key in series):  # unless they are years
        return len(series) > 5 or any(key.key[0] == "0" for key in series)
    return series[-1].order[1] - series[0].order[1] < 2 * sum(len(key.numbers) for key in series)


def _counts(series: list[Key]) -> bool:
    """Tell whether it counts as rooms do: from the beginning, with few gaps."""
    first = series[0]
    return _is_dense(series) and bool(first.order[1] % 100 <= 1 or HEX.fullmatch(first.key))


def _mean_length(series: list[Key], lines: Sequence[Line]) -> float:
    stretch = lines[series[0].place : min(series[-1].place, series[0].place + 500) + 1]
    return sum(len(line.text) for line in stretch) / len(series)


def _has_substance(series: list[Key], lines: Sequence[Line]) -> bool:
    """A list of spells or symptoms has a few words to a number, and no sentences."""
    first = series[0].place
    is_a_square = series[0].order[0].isalpha() and "bare" not in series[0].style
    if (
        HEX.fullmatch(series[0].key)
        or is_a_square
        or any(line.rank and PLACES.search(line.text) for line in lines[max(0, first - 2) : first])
    ):
        return True
    stretch = lines[first : min(series[-1].place, first + 20) + 2]
    if has_capitals(lines[:50]) and all(key.untitled[:1].islower() for key in series):
        return False
    sentences = sum(bool(re.search(r"[^\W\d][.!?](?: |$)", line.text)) for line in stretch)
    return 2 * sentences >= min(len(series), 4) or _mean_length(series, lines) > 100


def _is_titled(series: list[Key]) -> bool:
    """Titles have text under them. Otherwise they are just short rooms."""
    pairs = zip(series, [*(key.place for key in series[1:]), -1], strict=True)
    titled = sum(bool(key.title and (key.rest or after != key.place + 1)) for key, after in pairs)
    return titled >= 0.7 * len(series)


def _convinces(series: list[Key]) -> bool:
    return len(series) > 1 and (series[0].sure or "bold" in series[0].style or _is_titled(series))


def _is_listed(lines: Sequence[Line], first: Key) -> bool:
    above = lines[max(0, first.place - 2) : first.place]
    last_heading = [line for line in above if line.rank or len(line.text) < 30][-1:]
    return not first.sure and any(LISTS.search(line.text) for line in last_heading)
