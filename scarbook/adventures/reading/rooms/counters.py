"""Headings that count in other ways than keys do: "A) Gate", "IV. Gate", "Vault 1" and "① Gate"."""

import re
from collections import defaultdict
from collections.abc import Sequence
from string import ascii_uppercase

from scarbook.adventures.reading.lines import LEVEL, WRAP, Line
from scarbook.adventures.reading.rooms.keys import WORDS, Key

COUNTED = re.compile(
    r"(?:(?P<word>[^\W\d]{2,12})\.? )?\(?(?P<key>\d{1,3}|[a-z]|[ivx]{2,6}|[①-⑳❶-❿])"
    r"(?P<mark>[.:)]+(?: |$)| [-–—] | |$)",
    re.IGNORECASE,
)
ROMAN = [
    "X" * tens + ones
    for tens in range(4)
    for ones in ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
][1:]
COUNTS: dict[str, Sequence[str]] = {
    "letters": ascii_uppercase,
    "roman": ROMAN,
    "circled": "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳",
    "discs": "❶❷❸❹❺❻❼❽❾❿",
    "numbers": [str(number) for number in range(1, 1000)],
}
LONGEST_HEAD = 60
PLACE = re.compile(WORDS, re.IGNORECASE)


def counted(lines: Sequence[Line]) -> list[list[Key]]:
    """Return each series that counts from its beginning, with the same word before its keys.

    Those that are `sure` may be rooms unasked. Others, such as "Act 1", are only offered.
    """
    all_series: defaultdict[tuple[str, str], list[Key]] = defaultdict(list)
    for place, line in enumerate(lines):
        head = line.text if line.rank or not line.bold else line.bold
        if line.gap == WRAP or not (found := COUNTED.match(head)) or LEVEL.match(head):
            continue
        word, key = (found["word"] or "").casefold(), found["key"]
        is_set_off = bool(line.rank or line.bold or len(head) < LONGEST_HEAD)
        is_key = not key.isascii() or (is_set_off and (word or found["mark"].strip()))
        if not is_key or (key.isdecimal() and (not word or PLACE.fullmatch(word))):
            continue
        title, rest = head[found.end() :].strip(" .:"), line.text[len(head) :].lstrip(" .:")
        title, rest = (title, rest) if is_set_off else ("", head[found.end() :])
        for name, count in COUNTS.items():
            series = all_series[name, word]
            if len(series) < len(count) and count[len(series)] == key.upper():
                style = "-".join([name, *re.findall("[a-z]+", word)])
                stands_out = bool(line.rank or line.bold or not key.isascii())
                sure = bool(PLACE.fullmatch(word)) if word else stands_out and name != "roman"
                order = "", len(series), ""
                series.append(Key(place, key, order, style, sure, title, rest, rest, True))
    return [series for series in all_series.values() if len(series) > 1]
