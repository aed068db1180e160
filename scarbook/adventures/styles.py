"""Bold, italics and boxed text, and the little Markdown in which a room stores them.

Marks, searches and `inspect` read the plain text. Markers stand only at the edges of words and
within one line, so the stars of "HD 2*" and "2d6*10" are text.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Self

BOLD, ITALIC, BOXED = 1, 2, 4
MARKERS = {"**": BOLD, "*": ITALIC, "_": ITALIC, "***": BOLD | ITALIC}
AROUND = {0: "{}", BOLD: "**{}**", ITALIC: "_{}_", BOLD | ITALIC: "**_{}_**"}
SPECIAL = re.compile(r"[*_\\]|^>", re.MULTILINE)
TOKEN = re.compile(r"\\[*_>#\\]|\*+|_+")
BOX = re.compile(r">(?: |$)")
WORD = re.compile(r"[^\W_]+")


@dataclass(frozen=True)
class Styled:
    """A plain text, with a byte of `BOLD`, `ITALIC` and `BOXED` for each of its characters."""

    text: str
    styles: bytes

    @classmethod
    def plain(cls, text: str, style: int = 0) -> Self:
        return cls(text, bytes([style]) * len(text))

    @classmethod
    def join(cls, parts: Iterable["Styled"]) -> Self:
        parts = list(parts)
        return cls("".join(each.text for each in parts), b"".join(each.styles for each in parts))

    def __getitem__(self, where: slice) -> "Styled":
        return Styled(self.text[where], self.styles[where])

    def runs(self) -> Iterator[tuple[int, str]]:
        """Yield each stretch that has one emphasis, which leaves out `BOXED`."""
        at = 0
        for style, same in groupby(self.styles, lambda each: each & ~BOXED):
            yield style, self.text[at : (at := at + len(list(same)))]

    @property
    def is_boxed(self) -> bool:
        """Tell whether it begins in a box."""
        return bool(self.styles and self.styles[0] & BOXED)


def read(markdown: str) -> Styled:
    if not SPECIAL.search(markdown):
        return Styled.plain(markdown)
    lines = markdown.split("\n")
    return Styled.join(part for line in lines for part in (Styled.plain("\n"), _read_line(line)))[
        1:
    ]


def plain(markdown: str) -> str:
    return read(markdown).text if SPECIAL.search(markdown) else markdown


def cut(markdown: str, at: int) -> tuple[str, str]:
    """Cut it at this place in its plain text. Only a line that is cut through is written afresh."""
    before, lines = plain(markdown)[:at], markdown.split("\n")
    place, column = before.count("\n"), len(before.rpartition("\n")[2])
    line = _read_line(lines[place])
    head, tail = "", lines[place]
    if line.text[:column].strip(" -"):
        head, tail = _write_line(line[:column]), _write_line(line[column:])
    return "\n".join([*lines[:place], head]), "\n".join([tail, *lines[place + 1 :]])


def _read_line(line: str) -> Styled:
    box = BOX.match(line)
    line = line[box.end() :] if box else line
    opened: dict[str, re.Match[str]] = {}
    dropped: list[tuple[int, int]] = []
    styles = bytearray([BOXED if box else 0]) * len(line)
    for token in TOKEN.finditer(line):
        marker, (start, end) = token[0], token.span()
        before, after = line[start - 1 : start] or " ", line[end : end + 1] or " "
        closes = not (before.isspace() or after.isalnum() or (marker == "*" and before.isdigit()))
        if marker[0] == "\\":
            dropped.append((start, start + 1))
        elif marker in opened and closes:
            opener = opened.pop(marker)
            dropped += [opener.span(), token.span()]
            inside = slice(opener.end(), start)
            styles[inside] = bytes(each | MARKERS[marker] for each in styles[inside])
        elif marker in MARKERS and not (before.isalnum() or after.isspace() or after in ")],.;:"):
            opened[marker] = token
    whole, parts, at = Styled(line, bytes(styles)), [], 0
    for start, end in sorted(dropped):
        parts.append(whole[at:start])
        at = end
    return Styled.join([*parts, whole[at:]])


def write(styled: Styled) -> str:
    """Return the Markdown that reads as this very text. A word has one style throughout."""
    lines, at = [], 0
    for line in styled.text.split("\n"):
        lines.append(_write_line(styled[at : at + len(line)]))
        at += len(line) + 1
    return "\n".join(lines)


def _write_line(line: Styled) -> str:
    """Escape stars and the like only if the line would otherwise read differently."""
    if not (any(line.styles) or SPECIAL.search(line.text)):
        return line.text
    box, runs = "> " * line.is_boxed, list(_by_words(line).runs())
    escaped = [(style, SPECIAL.sub(r"\\\g<0>", words)) for style, words in runs]
    for attempt in (runs, escaped):
        written = box + "".join(_emphasised(*run) for run in attempt)
        if _read_line(written).text == line.text:
            return written
    return box + SPECIAL.sub(r"\\\g<0>", line.text)


def _by_words(line: Styled) -> Styled:
    """Give each word the style of its last letter, and a space that of the words around it."""
    styles = bytearray(line.styles)
    for word in WORD.finditer(line.text):
        styles[word.start() : word.end()] = [styles[word.end() - 1]] * len(word[0])
    for space in re.finditer(r"\s+", line.text):
        start, end = space.span()
        is_within = start and end < len(styles) and styles[start - 1] == styles[end]
        styles[start:end] = [styles[end] if is_within else 0] * (end - start)
    return Styled(line.text, bytes(styles))


def _emphasised(style: int, words: str) -> str:
    """Leave out the punctuation that a marker cannot open with, and all of it if it has no word."""
    if not (style and WORD.search(words)):
        return words
    inner = words.lstrip(" )],.;:")
    return words.removesuffix(inner) + AROUND[style].format(inner)
