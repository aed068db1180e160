import re
import unicodedata
from functools import cache


@cache
def accents() -> re.Pattern[str]:
    marks = map(chr, range(0x10000))  # one beyond these would make the pattern far slower
    return re.compile(f"[{''.join(filter(unicodedata.combining, marks))}]")


def folded(text: str) -> str:
    """Without case or accents, so that "citta" finds "Città"."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return letters if letters.isascii() else accents().sub("", letters)
