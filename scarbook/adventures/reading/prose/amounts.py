"""Numbers and dice as a module prints them."""

import re

from campaigns.common.forms import ungrouped
from foes.statblocks.titles import NUMBER_WORDS
from rules import notation

NUMBER = r"(?:[1-9]\d{0,2}(?:[,.'’\xa0\u202f\u2009]\d{3})+(?!\d)|\d{1,7})"
_THROW = r"\d{0,3}d(?:\d{1,4}|%)(?: ?[-+−] ?\d{1,3}(?![\dd]))?"
DICE = rf"(?:\({_THROW}\)(?= ?[x×*] ?\d)|{_THROW})(?: ?[x×*] ?{NUMBER})?"
STARTS = r"(?<![\w#/])(?<!\d[.,])"
"""Where a number may begin."""
WORTH_OF = NUMBER_WORDS | {
    word: first + step * place
    for words, first, step in (
        ("sixty seventy eighty ninety", 60, 10),
        ("tredici quattordici quindici sedici diciassette diciotto diciannove", 13, 1),
        ("quaranta cinquanta sessanta settanta ottanta novanta", 40, 10),
        ("thousand mille mila", 1000, 0),
        ("single", 1, 0),
    )
    for place, word in enumerate(words.split())
}
NUMBER_WORD = re.compile("|".join(sorted(WORTH_OF, key=len, reverse=True)), re.IGNORECASE)
SPELT_OUT = (
    rf"(?:{NUMBER_WORD.pattern})(?:(?:[ -]|(?<=red|and) and )?(?:{NUMBER_WORD.pattern})){{0,6}}"
)


def plainly(said: str) -> str:
    """Write "two hundred", "duemila", "1 500" and "2.5k" in digits, and a range as dice."""
    if words := NUMBER_WORD.findall(said):
        thousands = rest = 0
        for worth in (WORTH_OF.get(word.casefold(), 0) for word in words):
            if worth == 1000:
                thousands, rest = (rest or 1) * worth, 0
            else:
                rest = (rest or 1) * worth if worth == 100 or words[-1] == "dozen" else rest + worth
        return str(thousands + rest)
    if said[-1:] in ("k", "K"):
        return str(round(float(said[:-1]) * 1000))
    said = re.sub(r"(?<=\d)[\s'’](?=\d{3})", "", said)
    return times(said, "1") if re.fullmatch(r"\d+[-–]\d+", said) else ungrouped(said)


def times(amount: str, count: str) -> str:
    """Return the amount that so many have together: six times 1d6 is 6d6.

    Where both are dice, the count is its mean.
    """
    if amount.isdecimal():
        return (
            str(int(amount) * int(count)) if count.isdecimal() else f"({plainly(count)})x{amount}"
        )
    many = max(1, round(notation.mean_of(count)))
    try:
        terms = notation.parse_amount(amount)[0]
    except notation.Mistake:
        return amount
    if sum(term.count for term in terms if term.sides) * many > notation.MOST_DICE:
        return f"({times(amount, '1')})x{many}" if many > 1 else amount
    written = (
        f"{'-' if term.factor < 0 else '+'}{term.count * many}"
        + (f"d{term.sides}" if term.sides else "")
        + (f"x{abs(term.factor)}" if abs(term.factor) != 1 else "")
        for term in terms
    )
    return "".join(written).removeprefix("+")
