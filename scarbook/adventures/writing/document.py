"""The document's form: `# Section`, `## 7. Title`, and under each heading a room's own Markdown.

Unlike the reader of books, this guesses nothing: a heading is a room, and all else is its text.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from scarbook.adventures import styles
from scarbook.adventures.models import RollTable, Room, TableRow

HEADING = re.compile(r"(#{1,6})(?:\s+(.*))?")
KEYED = re.compile(
    r"(?!d(?:[468]|10|12|20|66|100) )(?:(?i:room|area|stanza) )?"
    r"(?:(?P<key>(?:[A-Za-z]{1,2}-?)?\d{1,4}(?:[.-]\d{1,3})?[a-z]?)(?:[.:)]| ?[-–—]| (?![a-z])|$)"
    r"|(?P<letters>[A-Z]|[IVX]{2,5})[.)])(?: +|$|(?<= )|(?<=\d\.)(?=[^\W\d]))(?P<title>.*)"
)
ROW = re.compile(r"(\d{1,4})(?: ?[-–] ?(\d{1,4}))?[.:)]?(?:\s+(.*))?")
DICE = r"\d{0,2}d(?:\d{1,4}|%)(?: ?[-+] ?\d{1,3})?"
IN_A_TITLE = re.compile(rf"\(({DICE})\)$|^({DICE}) ", re.IGNORECASE)
COLUMN = re.compile(rf"\| *({DICE}) *\|", re.IGNORECASE)
ROLLED = re.compile(rf"\b(?:roll|tira(?:te|re)?) (?:an? |un )?({DICE})(?!\w)", re.IGNORECASE)


def row_in(line: str) -> TableRow | None:
    if not (found := ROW.fullmatch(line.strip())):
        return None
    low, high = (100 if each == "00" else int(each) for each in (found[1], found[2] or found[1]))
    return {"low": min(low, high), "high": max(low, high), "text": found[3] or ""}


def written_out(table: RollTable) -> str:
    def line(row: TableRow) -> str:
        faces = dict.fromkeys([str(row["low"]), str(row["high"])])
        return " ".join(["-".join(faces), *row["text"].split()])

    return "\n".join(map(line, table.rows))


@dataclass(frozen=True)
class Block:
    """A heading with its text. Its fields are named as a room's are."""

    section: str
    number: str
    title: str
    text: str
    line: int = field(default=0, compare=False)
    """Where it begins, from 0."""

    @property
    def values(self) -> dict[str, str]:
        return {name: getattr(self, name) for name in ("section", "number", "title", "text")}

    def __str__(self) -> str:
        return str(Room(**self.values))

    def numbered_lines(self) -> tuple[str, list[TableRow]]:
        """Return its first run of numbered lines as rows, and the die that is named for them."""
        lines = [line for line in styles.plain(self.text).split("\n") if line.strip()]
        named = IN_A_TITLE.search(self.title)
        die = (named[1] or named[2]) if named else ""
        rows: list[TableRow] = []
        for line in lines:
            cells = line.replace("|", " ").split() if line.startswith("|") else [line]
            if (row := row_in(" ".join(cells))) and (rows or die or row["low"] <= 2):
                rows.append(row)
            elif rows:
                break
            elif rolled := ROLLED.search(line) or COLUMN.match(line):
                die = rolled[1]
        return die, rows


def block_of(row: Room | RollTable, section: str = "") -> Block:
    """Return it as it reads once it has been written out."""
    if isinstance(row, Room):
        block = Block(row.section, row.number, row.title, row.text)
    else:
        title = f"{IN_A_TITLE.sub('', row.title).strip()} ({row.die})"
        block = Block(section, "", title, styles.write(styles.Styled.plain(written_out(row))))
    return read(write([block]))[0]


def write(blocks: Iterable[Block]) -> str:
    parts, section = [], ""
    for block in blocks:
        if block.section != section:
            parts.append(" ".join(["#", *(section := block.section).split()]))
        key = [f"{block.number}."] if block.number else []
        parts.append(" ".join(["##", *key, *block.title.split()]))
        if text := block.text.strip():
            parts.append(re.sub(r"(?m)^(?=#{1,6}(?:\s|$))", r"\\", text))
    return "\n\n".join(parts)


@dataclass
class Stretch:
    """A heading as typed, with the lines up to the next."""

    line: int
    level: int
    words: str
    lines: list[str]

    @property
    def text(self) -> str:
        return "\n".join(self.lines).strip()


def stretches(document: str) -> Iterator[Stretch]:
    """A small heading with no key is bold text within its room."""
    last = Stretch(0, 0, "", [])
    for number, line in enumerate(document.replace("\r\n", "\n").split("\n")):
        found = HEADING.fullmatch(line.rstrip())
        level, words = (len(found[1]), " ".join((found[2] or "").split())) if found else (0, "")
        if words and KEYED.fullmatch(bare := styles.plain(words)) and not KEYED.fullmatch(words):
            words = bare  # as in "## **7. Crypt**"
        if not found:
            last.lines.append(line)
        elif level > 2 and not KEYED.fullmatch(words):
            last.lines.append(styles.write(styles.Styled.plain(styles.plain(words), styles.BOLD)))
        else:
            yield last
            last = Stretch(number, level, words, [])
    yield last


def read(document: str) -> list[Block]:
    """A heading with no key over smaller ones is their section, whatever its level."""
    blocks, section, outer = [], "", ""
    for each, after in pairwise([*stretches(document), Stretch(0, 0, "", [])]):
        keyed = KEYED.fullmatch(each.words) if each.level > 1 else None
        has_smaller = after.level > each.level
        if each.level == 2:
            section = outer
        if keyed:
            key = keyed["key"] or keyed["letters"]
            blocks.append(Block(section, key, keyed["title"], each.text, each.line))
        elif each.level > 1 and not has_smaller:
            blocks.append(Block(section, "", each.words, each.text, each.line))
        else:
            section = each.words
            outer = section if each.level < 2 else outer
            if each.text or (section and not has_smaller):
                blocks.append(Block(section, "", "", each.text, each.line))
    return blocks
