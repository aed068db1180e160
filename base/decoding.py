"""Text from the bytes of a file, however an editor saved it. No Django: commands use it too."""

import codecs
import re

MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16, whose mark it begins with
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
SIGNATURES = (b"%PDF-", b"PK\x03\x04", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")
CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


class NotText(ValueError):
    """The bytes are a picture, a PDF, an archive or the like."""


def decode(data: bytes) -> str:
    """The text, with no byte order mark and with "\\n" for every line ending."""
    if data.startswith(SIGNATURES):
        raise NotText("the file is a PDF, a picture or an archive, not plain text")
    try:
        text = _decode(data)
    except UnicodeDecodeError as error:
        raise NotText("the file is not text in UTF-8, UTF-16 or Windows-1252") from error
    # Text copied from a PDF has the odd control character, so one alone proves nothing.
    if "\0" in text or len(CONTROLS.findall(text)) > 1 + len(text) // 50:
        raise NotText("the file holds binary data, not text")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str:
    for mark, encoding in MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding)
    # In UTF-16, every other byte of Latin text is zero.
    even, odd = data[::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) // 4:
        return data.decode("utf-16-be" if even > odd else "utf-16-le")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252")
