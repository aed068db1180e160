"""How each character stands, as a recap follows it."""

from collections import defaultdict
from dataclasses import dataclass, field

from campaigns.journal.entries import Edited
from campaigns.journal.telling import Line, Story
from rules.words.labels import label

CHARACTER, WOUND, TRAUMA = "sheets.character", "sheets.wound", "sheets.trauma"
Levels = tuple[tuple[str, ...], int]
"""The classes' names, and the sum of their levels."""
NO_CLASS: Levels = ((), 0)


@dataclass
class Standing:
    is_in_play: bool = True
    has_critical_wound: bool = False
    killing_blow: Line | None = None
    levels: Levels | None = None
    """Before the session that is being told, if the log knows."""
    lines: dict[str, Line] = field(default_factory=dict)

    def retell(self, matter: str, line: Line) -> None:
        """Only the session's last word on a matter stands."""
        if earlier := self.lines.get(matter):
            earlier.sentence = ""
        self.lines[matter] = line


@dataclass(eq=False)
class Account:
    """Keeps a line's words as a harm's own and its cause, through later edits to either."""

    line: Line
    words: str = ""
    cause: str = ""

    def follow(self, story: Story, keys: set[str]) -> None:
        self.write()
        if self.line.sentence:
            story.follow(keys, self.correct)

    def correct(self, edit: Edited) -> None:
        name = edit.field.rpartition(".")[2]
        if name in ("words", "cause"):
            setattr(self, name, str(edit.new))
            self.write()

    def write(self) -> None:
        self.line.words = " · ".join(filter(None, [label(self.words, "hurt"), self.cause]))


class Party:
    def __init__(self, story: Story) -> None:
        self.by_key = defaultdict[str, Standing](Standing)


def standing(story: Story) -> Standing:
    """Of the character that the present entry happened to."""
    return story.thread(Party).by_key[story.subject(CHARACTER)]


def lines_touched(story: Story) -> set[str]:
    """Find the keys of the present entry's rows, but for its character's."""
    return story.touched - story.keys(CHARACTER)
