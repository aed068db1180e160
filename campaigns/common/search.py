"""What it means for typed words to be found in a text."""

import re
import unicodedata
from functools import cached_property
from typing import Self

from campaigns.common.text import folded

UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"  # Thai, Lao, Japanese and Chinese
LETTER = rf"[^\W_{UNSPACED}]"
WORD = re.compile(rf"{LETTER}+|\S")
THOUSANDS = re.compile(r"[,.](?<=\d.)(?=\d{3}(?!\d))")


def searchable(text: str) -> str:
    """Its words and symbols, each between spaces, without case, accents or punctuation."""
    words = WORD.findall(THOUSANDS.sub("", folded(text)))
    kept = [word for word in words if word.isalnum() or unicodedata.category(word)[0] not in "PC"]
    return f" {' '.join(kept)} "


def word_pattern(word: str, *, is_whole: bool) -> re.Pattern[str]:
    """Match where a word begins in folded text. It starts with the word, which scans fastest."""
    if not re.match(LETTER, word):
        return re.compile(re.escape(word))
    return re.compile(f"{word}(?<!{LETTER}{word})" + (f"(?!{LETTER})" if is_whole else ""))


def might_have(letters: str, word: str, pattern: re.Pattern[str]) -> bool:
    """Rule most folded texts out, which is far quicker than splitting them into words."""
    return bool(pattern.search(letters if word.isalpha() else THOUSANDS.sub("", letters)))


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

    @cached_property
    def needs(self) -> list[tuple[str, re.Pattern[str]]]:
        """List the words that a text must have, each with its pattern."""
        return [
            (word, word_pattern(word, is_whole=f" {word} " in term))
            for term in self.terms
            for word in term.split()
        ]

    def finds(self, text: str) -> bool:
        letters = folded(text)
        for word, pattern in self.needs:
            if not might_have(letters, word, pattern):
                return False
        return self.is_in(searchable(text))

    def is_in(self, words: str) -> bool:
        """Tell whether every term is in a text that `searchable` has already prepared."""
        return bool(self.terms) and all(term in words for term in self.terms)

    def excerpt(self, text: str) -> str:
        """The first sentence that has one of the terms."""
        for sentence in re.split(r"\n|(?<=[.!?])\s", text):
            letters = folded(sentence)
            if not any(might_have(letters, *need) for need in self.needs):
                continue
            words = searchable(sentence)
            if any(term in words for term in self.terms):
                return sentence
        return ""
