"""Finding a stretch of a text again after the text was edited, from the two versions alone.

Sentences are paired first, and then the words within a pair. So a deleted "100 gp" is not taken
for its twin in the next sentence.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import islice

Span = tuple[int, int]

TOKEN = re.compile(r"\w+(?:[.,]\d+)*|\S")
SENTENCE = re.compile(r"\S.*?(?:[.!?;](?!\S)|$)", re.MULTILINE)
MOST_STEPS = 500_000
"""A comparison that could take more looks only at what is unchanged at either end."""
MOST_WORDS_PAIRED = 200_000
"""Past this, sentences that were reworded count as deleted."""


def overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def places_of(words: str, text: str) -> Iterator[int]:
    at = text.find(words) if words else -1
    while at >= 0:
        yield at
        at = text.find(words, at + 1)


def quote(text: str, span: Span) -> tuple[str, int]:
    """Return the stretch's words, and how often they come before it."""
    words = text[span[0] : span[1]]
    return words, sum(1 for _ in places_of(words, text[: span[1] - 1]))


def find(words: str, nth: int, text: str) -> Span | None:
    at = next(islice(places_of(words, text), nth, None), None)
    return None if at is None else (at, at + len(words))


@lru_cache(maxsize=256)
def follow(span: Span, old: str, new: str) -> Span | None:
    """Return where a stretch of `old` stands in `new`, however reworded, or None if it is gone."""
    if old == new:
        return span
    found = [
        moved
        for sentence, heirs in paired(old, new).items()
        if overlap(sentence, span)
        for moved in reworded(span, tokens(old, [sentence]), tokens(new, heirs))
    ]
    return (min(found)[0], max(found)[1]) if found else None


def tokens(text: str, sentences: Sequence[Span]) -> dict[Span, str]:
    found = (each for sentence in sentences for each in TOKEN.finditer(text, *sentence))
    return {each.span(): each[0].casefold() for each in found}


def reworded(span: Span, old: dict[Span, str], new: dict[Span, str]) -> list[Span]:
    """List the tokens that stand for the stretch, if all of it or half its sentence is left."""
    before, after, words = list(old), list(new), list(old.values())
    inside = {place for place, each in enumerate(before) if overlap(each, span)}
    kept: dict[int, Span] = {}
    replaced: list[Span] = []
    for is_same, olds, news in compared(words, list(new.values())):
        if is_same:
            kept |= {one: after[other] for one, other in zip(olds, news, strict=True)}
        elif olds and inside.issuperset(olds):
            replaced += after[news.start : news.stop]
        elif len(olds) == len(news):
            replaced += [after[b] for a, b in zip(olds, news, strict=True) if a in inside]
    survives = [place in kept for place, word in enumerate(words) if word[0].isalnum()]
    if inside <= kept.keys() or 2 * sum(survives) >= len(survives):
        return [kept[place] for place in inside & kept.keys()] + replaced
    return []


@lru_cache(maxsize=64)
def paired(old: str, new: str) -> dict[Span, list[Span]]:
    """Return, for each sentence that is left in some form, those that it has become."""
    before, after = ([each.span() for each in SENTENCE.finditer(text)] for text in (old, new))
    was, now = [old[a:b] for a, b in before], [new[a:b] for a, b in after]
    heirs: dict[int, list[int]] = {}
    gaps = []
    for is_same, olds, news in compared(was, now):
        if is_same:
            heirs |= {one: [other] for one, other in zip(olds, news, strict=True)}
        else:
            gaps.append((olds, news))
    arrived = defaultdict[str, list[int]](list)
    for place in reversed([each for _olds, news in gaps for each in news]):
        arrived[now[place]].append(place)
    for place in (each for olds, _news in gaps for each in olds):
        if arrived[was[place]]:  # it was moved
            heirs[place] = [arrived[was[place]].pop()]
    claimed, allowed = {each for (each,) in heirs.values()}, MOST_WORDS_PAIRED
    for olds, news in gaps:
        gone = {each: words_of(was[each]) for each in olds if each not in heirs}
        come = {each: words_of(now[each]) for each in news if each not in claimed}
        cost = len(gone) * sum(map(len, come.values())) + len(come) * sum(map(len, gone.values()))
        if gone and cost <= allowed:
            allowed -= cost
            for place, words in come.items():
                for source in sources(words, gone):
                    heirs.setdefault(source, []).append(place)
    return {before[one]: [after[each] for each in others] for one, others in heirs.items()}


def words_of(sentence: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", sentence.casefold()))


def sources(words: Counter[str], gone: dict[int, Counter[str]]) -> list[int]:
    """Find the sentence that is most like this one, and a neighbour that was run into it."""

    def likeness(place: int) -> float:
        return (gone[place] & words).total() / ((gone[place] | words).total() or 1)

    best = max(gone, key=likeness)
    rest = words - gone[best]
    near = [each for each in (best - 1, best + 1) if each in gone]
    merged = [each for each in near if 2 * (gone[each] & rest).total() > gone[each].total()]
    return [best, *merged] if likeness(best) else []


def compared(old: list[str], new: list[str]) -> list[tuple[bool, range, range]]:
    """Cut two lists into pairs of runs, and say of each pair whether it is the same."""
    head = alike(old, new) if is_slow(old, new) else 0
    tail = alike(old[head:][::-1], new[head:][::-1]) if is_slow(old, new) else 0
    one, other = old[head : len(old) - tail], new[head : len(new) - tail]
    if is_slow(one, other):
        middle = [(False, 0, len(one), 0, len(other))]
    else:
        codes = SequenceMatcher(None, one, other, autojunk=False).get_opcodes()
        middle = [(tag == "equal", a, b, c, d) for tag, a, b, c, d in codes]
    return [
        (True, range(head), range(head)),
        *(
            (same, range(head + a, head + b), range(head + c, head + d))
            for same, a, b, c, d in middle
        ),
        (True, range(len(old) - tail, len(old)), range(len(new) - tail, len(new))),
    ]


def is_slow(old: list[str], new: list[str]) -> bool:
    """Each run that difflib finds may cost it a look at every pair of equal items."""
    counts = Counter(new)
    return (len(old) + sum(counts[each] for each in old)) * min(len(old), len(new)) > MOST_STEPS


def alike(old: list[str], new: list[str]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((place for place, (a, b) in pairs if a != b), min(len(old), len(new)))
