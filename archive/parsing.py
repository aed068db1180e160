"""From a file's bytes to JSON that is safe to walk, or a refusal that names the cause."""

import json
import re
from typing import Any

from django.utils.translation import gettext as _

from base.decoding import NotText, decode
from campaigns.refusals import Refusal

MB = 1024 * 1024
LARGEST_CAMPAIGN = 100 * MB
LARGEST_SHEET = 1 * MB
MOST_VALUES = 8_000_000
"""Parsed, a file of nothing but `[],` would take thirty times its size."""
DEEPEST = 32
LARGEST_NUMBER = 1e100

SUSPECT_ESCAPE = re.compile(r"\\u(0000|d[89a-f])", re.IGNORECASE)
SURROGATE = re.compile("[\ud800-\udfff]")


class BadFile(Refusal):
    def __init__(self, message: str) -> None:
        super().__init__(message, "file")


def too_large(limit: int) -> BadFile:
    return BadFile(_("The file is too large. The limit is %(limit)d MB.") % {"limit": limit // MB})


def parse(data: bytes) -> Any:
    text = as_text(data)
    if sum(map(text.count, ",[{")) > MOST_VALUES:
        message = _("The file is too large. It may hold %(limit)d million values.")
        raise BadFile(message % {"limit": MOST_VALUES // 1_000_000})
    try:
        document = json.loads(text, parse_float=finite, parse_constant=finite)
    except json.JSONDecodeError as error:
        raise malformed(text, error) from error
    except RecursionError as error:
        raise too_deep() from error
    except ValueError as error:
        raise BadFile(_("The file holds a number that is too large, or is no number.")) from error
    walk(document, check_texts=bool(SUSPECT_ESCAPE.search(text)))
    return document


def as_text(data: bytes) -> str:
    try:
        text = decode(data).strip()
    except NotText as error:
        message = _(
            "The file is not text: it holds NUL bytes or other binary data, or was cut short. "
            "Choose the .json file that was exported."
        )
        raise BadFile(message) from error
    if not text:
        raise BadFile(_("The file is empty."))
    return text


def finite(text: str) -> float:
    if not abs(number := float(text)) < LARGEST_NUMBER:  # nor is NaN
        raise ValueError(text)
    return number


def malformed(text: str, error: json.JSONDecodeError) -> BadFile:
    if text[0] not in "{[":
        return BadFile(_("The file is not JSON. Choose the .json file that was exported."))
    last_word = re.fullmatch(r"[\w.+\\-]{0,12}", text[error.pos : error.pos + 13])
    if error.msg.startswith("Unterminated") or (last_word and error.msg != "Extra data"):
        return BadFile(_("The file is cut short. Download or copy it again."))
    message = _("The file is not valid JSON at line %(line)d, column %(column)d.")
    return BadFile(message % {"line": error.lineno, "column": error.colno})


def too_deep() -> BadFile:
    message = _("The file is nested too deeply. The limit is %(limit)d levels.")
    return BadFile(message % {"limit": DEEPEST})


def walk(value: Any, *, check_texts: bool, depth: int = 1) -> None:
    if isinstance(value, str):
        if "\0" in value:
            raise BadFile(_("The file holds a NUL character (\\u0000), which no text may."))
        if SURROGATE.search(value):
            raise BadFile(_("The file holds half of a character (a lone surrogate)."))
    elif isinstance(value, dict | list):
        if depth > DEEPEST:
            raise too_deep()
        parts = value.values() if isinstance(value, dict) else value
        for part in (*value, *parts) if check_texts and parts is not value else parts:
            if check_texts or type(part) in (dict, list):
                walk(part, check_texts=check_texts, depth=depth + 1)
