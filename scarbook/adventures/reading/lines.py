"""Every format is first read as lines, each of which knows how it joins the one before."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from scarbook.adventures.reading.found import Spot
from scarbook.adventures.styles import Styled

WRAP, BREAK, PARAGRAPH = " ", "\n", "\n\n"
LEAST_HEADING = 6
WIDEST_WRAPPED = 135
LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\u200b\ufeff\ud800-\udfff]|\xad(?=.)"
)
RULE = re.compile(r"[-=_*|:+ ]{3,}")
BULLET = re.compile(r"[-−–*•▪●◆▶►◦○] ")
ORNATE_BULLET = re.compile(r"^(?:[•‣⁃∙·■-◿✓-❖➔-➾\uf020-\uf0ff] ?|\* |– (?!\d))(?=\S)")
ENDS_SENTENCE = re.compile(r"(?<!\bvs)[.!?:][\"”’»)]?$", re.IGNORECASE)
LABELLED = re.compile(r"[^\s:.,][^:.,]{0,40}: |\d{1,3}[a-z]?[.)] \D|HP \d", re.IGNORECASE)
LEVEL = re.compile(
    r"(?:(?:dungeon |sub-?)?level|livello|floor|piano|parte?|chapter|capitolo|section|sezione) "
    r"(?:\d+\w?|[ivx]+|[a-z]|one|two|three|four|five|uno|due|tre|terra)\b(?: ?[-–—:.(].{0,60})?$"
    r"|(?:the |il )?(?:\w+ ){1,2}(?:level|floor|livello|piano)$",
    re.IGNORECASE,
)
LETTERED = re.compile(r"[a-z][.:)] [^.:!?]{3,50}$", re.IGNORECASE)


@dataclass
class Line:
    text: str
    gap: str | None = None
    """What stands between it and the line before. None until `unwrap` has decided."""
    rank: int = 0
    """For a heading, 1 is the greatest."""
    bold: str = ""
    """The words in bold with which it begins."""
    nested: bool = False
    """In a list within a list."""
    styles: bytes = b""
    """Those of its first characters, as `styles_of` finds them."""
    spot: Spot | None = None
    column: int = 0
    """The same for the lines of a PDF that stand one under another."""

    @property
    def styled(self) -> Styled:
        return Styled(self.text, self.styles[: len(self.text)].ljust(len(self.text), b"\0"))

    def tail(self, rest: str) -> "Line":
        """Return the line with only these last words."""
        styles = self.styled.styles[len(self.text) - len(rest) :]
        return replace(self, text=rest, styles=styles if self.text.endswith(rest) else b"")


def styles_of(text: str, pieces: Iterable[tuple[str, int]], style: int = 0) -> bytes:
    """Lay each piece's style on the tidied text that they make. All of it has `style`."""
    styles, at = bytearray([style]) * len(text), 0
    for piece, own in pieces:
        if (words := tidy(piece)) and (start := text.find(words, at)) >= 0:
            at = start + len(words)
            styles[start:at] = [style | own] * len(words)
    return bytes(styles)


def tidy(text: str) -> str:
    """A row of a table keeps a bar between its cells."""
    text = " ".join(INVISIBLE.sub("", text.translate(LIGATURES)).split())
    return "" if RULE.fullmatch(text) else unicodedata.normalize("NFC", text).strip("| ")


def bulleted(text: str) -> str:
    """Return the line with a hyphen for whatever bullet it has."""
    return ORNATE_BULLET.sub("- ", text)


def has_capitals(lines: Sequence[Line]) -> bool:
    """Without any, a small letter says nothing of where a sentence begins."""
    return any(line.text != line.text.lower() for line in lines)


def unwrap(lines: Sequence[Line]) -> None:
    mixed_case = has_capitals(lines)
    for place, line in enumerate(lines):
        if line.gap is None:
            width = max(len(each.text) for each in lines[max(0, place - 4) : place + 4])
            line.gap = _gap(lines[place - 1], line, width, mixed_case) if place else PARAGRAPH


def _gap(before: Line, line: Line, width: int, mixed_case: bool) -> str:
    if before.rank or line.rank:
        return PARAGRAPH
    if BULLET.match(line.text) or " | " in line.text or " | " in before.text:
        return BREAK
    room_left = len(before.text) + len(line.text.partition(" ")[0]) < 0.82 * max(width, 36)
    if ENDS_SENTENCE.search(before.text[-6:]):
        ended = room_left or width > WIDEST_WRAPPED or LABELLED.match(line.text)
        return PARAGRAPH if ended else WRAP
    goes_on = mixed_case and line.text[0].islower()
    if goes_on or before.text[-1] in ",;\xad":
        return WRAP
    is_listed = (
        before.text.count(":") < 2 and LABELLED.match(before.text) and LABELLED.match(line.text)
    )
    return BREAK if room_left or is_listed or width > WIDEST_WRAPPED else WRAP


def joined(lines: Sequence[Line]) -> str:
    return styled(lines).text


def styled(lines: Sequence[Line]) -> Styled:
    """A soft hyphen goes with its line's end, and one that the author may have meant stays."""
    pieces: list[Styled] = []
    for line in lines:
        hyphenated = pieces and re.search(r"[^\W\d][-\xad]$", pieces[-1].text[-2:])
        if hyphenated and line.gap == WRAP:
            pieces[-1] = pieces[-1][: len(pieces[-1].text.removesuffix("\xad"))]
        elif pieces:
            pieces.append(Styled.plain(line.gap or WRAP))
        pieces.append(line.styled)
    whole = Styled.join(pieces)
    return Styled(whole.text.replace("\xad", "-"), whole.styles)
