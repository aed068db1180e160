"""From a file to JSON that is safe to walk, or a refusal that names the cause.

A long campaign would not fit in memory as Python's objects. So `outline` only checks the syntax,
and each `Raw` piece, which is a view of the file, is parsed when its turn comes.
"""

import codecs
import io
import json
import mmap
import re
from collections.abc import Iterator
from tempfile import SpooledTemporaryFile
from typing import IO, Any

import msgspec
from django.conf import settings
from django.utils.translation import gettext as _
from msgspec import Raw

from campaigns import forms
from campaigns.common.decoding import NotText, encoding_of
from campaigns.common.files import MB
from campaigns.refusals import Refusal

LARGEST_SHEET = 1 * MB
LARGEST_PIECE = 2 * MB
VALUES_FOR_EACH_MB = 100_000
"""Outlined, a file of nothing but `[],` would take twenty times its size."""
DEEPEST = 32
LARGEST_NUMBER = 1e100

SUSPECT_ESCAPE = re.compile(r"\\u(0000|d[89a-f])", re.IGNORECASE)
SURROGATE = re.compile("[\ud800-\udfff]")
HALF_A_PAIR = re.compile(rb"\\ud[89ab]\w\w[^\\]", re.IGNORECASE)

Text = bytes | mmap.mmap


class BadFile(Refusal):
    def __init__(self, message: str) -> None:
        super().__init__(message, "file")


def largest_campaign() -> int:
    return int(settings.LARGEST_IMPORT) * MB


def too_large(limit: int) -> BadFile:
    return BadFile(forms.too_large(limit))


def outline(file: IO[bytes]) -> Raw:
    try:
        text = as_utf8(file)
    except (NotText, UnicodeError) as error:
        message = _(
            "The file is not text: it holds NUL bytes or other binary data, or was cut short. "
            "Choose the .json file that was exported."
        )
        raise BadFile(message) from error
    try:
        return msgspec.json.decode(text, type=Raw)
    except msgspec.DecodeError as error:
        raise malformed(text, str(error)) from error
    except RecursionError as error:
        raise too_deep() from error


def json_lines(file: IO[bytes]) -> list[Any]:
    """The objects of a small file that has one on each of several lines, or else none."""
    file.seek(0)
    data = file.read(LARGEST_SHEET + 1)
    lines = [line.strip() for line in data.removeprefix(codecs.BOM_UTF8).splitlines()]
    lines = list(filter(None, lines))
    if len(lines) < 2 or not all(line.startswith(b'{"') for line in lines[:2]):
        return []
    if not (lines[0].endswith(b"}") and all(line.endswith(b"}") for line in lines[1:-1])):
        return []
    if len(data) > LARGEST_SHEET:
        raise too_large(LARGEST_SHEET)
    return [parse(outline(io.BytesIO(line))) for line in lines]


def blocks(file: IO[bytes]) -> Iterator[bytes]:
    """Each ends after whole characters, in any encoding."""
    file.seek(0)
    while block := bytearray(file.read(MB)):
        while not block[-4:].isascii() and (more := file.read(1024)):
            block += more
        yield bytes(block)


def as_utf8(file: IO[bytes]) -> Text:
    # Encodings differ only beyond ASCII, which may begin anywhere in a long file.
    telling = next((block for block in blocks(file) if not block.isascii()), None)
    encoding = encoding_of(telling or next(blocks(file), b""))
    file.seek(0)
    reader, values = io.TextIOWrapper(file, encoding), 0
    with SpooledTemporaryFile(LARGEST_PIECE) as copy:
        while text := reader.read(MB):
            if "\0" in text:
                raise NotText
            values += sum(map(text.count, ",[{"))
            check_count(values)
            copy.write((text if copy.tell() else text.lstrip("\ufeff")).encode())
        reader.detach()
        is_long = copy.tell() > LARGEST_PIECE
        copy.seek(0)
        return mmap.mmap(copy.fileno(), 0, access=mmap.ACCESS_READ) if is_long else copy.read()


def check_count(values: int) -> None:
    most = max(10, settings.LARGEST_IMPORT) * VALUES_FOR_EACH_MB
    if values > most:
        message = _("The file is too large. It may hold %(limit)d million values.")
        raise BadFile(message % {"limit": most // 1_000_000})


def malformed(text: Text, complaint: str) -> BadFile:
    if not (first := re.search(rb"\S", text)):
        return BadFile(_("The file is empty."))
    if first[0] not in b"{[":
        return BadFile(_("The file is not JSON. Choose the .json file that was exported."))
    if "surrogate" in complaint or HALF_A_PAIR.search(text):
        return half_a_character()
    found = re.search(r"\(byte (\d+)\)", complaint)
    place = int(found[1]) if found else len(text)
    if "trailing char" in complaint:
        place -= 1
    if place >= len(text):
        return BadFile(_("The file is cut short. Download or copy it again."))
    if text[place : place + 8].startswith((b"NaN", b"Infinity")):
        return no_number()
    before = text[:place]
    column = len(before.rpartition(b"\n")[2].decode(errors="ignore")) + 1
    message = _("The file is not valid JSON at line %(line)d, column %(column)d.")
    return BadFile(message % {"line": before.count(b"\n") + 1, "column": column})


def parse(piece: Raw, depth: int = 1) -> Any:
    """`depth` is how far inside the file it lies."""
    if len(piece) > LARGEST_PIECE:
        message = _("The file is no campaign, or one row of it is over %(limit)d MB.")
        raise BadFile(message % {"limit": LARGEST_PIECE // MB})
    text = str(piece, "utf-8")
    try:
        value = DECODER.decode(text)
    except RecursionError as error:
        raise too_deep() from error
    except ValueError as error:
        raise no_number() from error
    walk(value, check_texts=bool(SUSPECT_ESCAPE.search(text)), depth=depth)
    return value


def finite(text: str) -> float:
    if not abs(number := float(text)) < LARGEST_NUMBER:
        raise ValueError(text)
    return number


DECODER = json.JSONDecoder(parse_float=finite)


def no_number() -> BadFile:
    return BadFile(_("The file holds a number that is too large, or is no number."))


def half_a_character() -> BadFile:
    return BadFile(_("The file holds half of a character (a lone surrogate)."))


def too_deep() -> BadFile:
    message = _("The file is nested too deeply. The limit is %(limit)d levels.")
    return BadFile(message % {"limit": DEEPEST})


def walk(value: Any, *, check_texts: bool, depth: int) -> None:
    if isinstance(value, str):
        if "\0" in value:
            raise BadFile(_("The file holds a NUL character (\\u0000), which no text may."))
        if SURROGATE.search(value):
            raise half_a_character()
    elif isinstance(value, dict | list):
        if depth > DEEPEST:
            raise too_deep()
        parts = value.values() if isinstance(value, dict) else value
        for part in (*value, *parts) if check_texts and parts is not value else parts:
            if check_texts or type(part) in (dict, list):
                walk(part, check_texts=check_texts, depth=depth + 1)
