"""What it means for typed words to be found in a text."""

import re
import unicodedata
from typing import Self

from campaigns.common.text import folded

UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"  # Thai, Lao, Japanese and Chinese
WORD = re.compile(rf"[^\W_{UNSPACED}]+|\S")
THOUSANDS = re.compile(r"(?<=\d)[,.](?=\d{3}(?!\d))")


def searchable(text: str) -> str:
    """Its words and symbols, each between spaces, without case, accents or punctuation."""
    words = WORD.findall(THOUSANDS.sub("", folded(text)))
    return f" {' '.join(word for word in words if unicodedata.category(word[0])[0] not in 'PC')} "


class Query:
    """Every term must begin a word, or be a whole number: "rat" finds rats, but no pirate."""

    def __init__(self, typed: str) -> None:
        terms = (term for term in map(searchable, typed.split()) if term.strip())
        self.terms = sorted({term if term.strip().isdigit() else term.rstrip() for term in terms})

    @classmethod
    def phrase(cls, typed: str) -> Self:
        """Those very words, whole and in their order."""
        query = cls("")
        query.terms = [term for term in [searchable(typed)] if term.strip()]
        return query

    def finds(self, text: str) -> bool:
        letters = folded(text)
        wanted = (word for term in self.terms for word in term.split() if word.isalpha())
        if not all(word in letters for word in wanted):  # far quicker than splitting it into words
            return False
        words = searchable(text)
        return bool(self.terms) and all(term in words for term in self.terms)

    def excerpt(self, text: str) -> str:
        """The first sentence that has one of the terms."""
        sentences = re.split(r"\n|(?<=[.!?])\s", text)
        return next((s for s in sentences if any(t in searchable(s) for t in self.terms)), "")
