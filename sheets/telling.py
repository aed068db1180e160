"""How each character stands, as a recap follows it."""

from collections import defaultdict
from dataclasses import dataclass, field

from campaigns.journal.telling import Line, Story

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


class Party:
    def __init__(self, story: Story) -> None:
        self.by_key = defaultdict[str, Standing](Standing)


def standing(story: Story) -> Standing:
    """Of the character that the present entry happened to."""
    return story.thread(Party).by_key[story.subject(CHARACTER)]
