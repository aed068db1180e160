"""Pieces of a recap's sentences. Someone's words are never taken for Markdown."""

from django.utils.formats import number_format

from base.prose import literal


def bold(name: str) -> str:
    return f"**{literal(name)}**"


def with_words(sentence: str, words: str) -> str:
    return f"{sentence} *{literal(words)}*" if words else sentence


def times(name: str, count: int) -> str:
    return f"{name} ×{count}" if count > 1 else name


def grouped(amount: float) -> str:
    return number_format(round(amount), force_grouping=True)
