"""Text from the bytes of a file, however an editor saved it. No Django: commands use it too."""

import re

USUAL = ["utf_8", "utf_16", "utf_32", "cp1252"]
"""The middle two count only with their byte order mark."""
WIDE = ["utf_16", "utf_32", "utf_16_le", "utf_16_be"]
"""In these, every other byte of Latin text is zero."""
SIGNATURES = (b"%PDF-", b"PK\x03\x04", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")
CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


class NotText(ValueError):
    """The bytes are a picture, a PDF, an archive or the like."""


def encoding_of(data: bytes) -> str:
    from charset_normalizer import from_bytes  # few requests need it

    if data.startswith(SIGNATURES):
        raise NotText("the file is a PDF, a picture or an archive, not plain text")
    # People write symbols and invented names, so no reading is ruled out for looking odd, and
    # UTF-8, which Scarbook itself writes, goes before one that looks more like a language.
    possible = WIDE if data.count(0) > len(data) // 4 else USUAL
    readings = from_bytes(data, cp_isolation=possible, threshold=1e9, preemptive_behaviour=False)
    if not readings:
        raise NotText("the file is not text in UTF-8, UTF-16 or Windows-1252")
    return max(readings, key=lambda each: each.encoding == "utf_8").encoding


def decode(data: bytes) -> str:
    """The text, with no byte order mark and with "\\n" for every line ending."""
    text = data.decode(encoding_of(data))
    # Text copied from a PDF has the odd control character, so one alone proves nothing.
    if "\0" in text or len(CONTROLS.findall(text)) > 1 + len(text) // 50:
        raise NotText("the file holds binary data, not text")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
