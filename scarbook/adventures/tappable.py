"""A text with its marks as controls. This is Python because a template's line breaks would put
spaces between the author's words and their punctuation."""

import json
from collections.abc import Container
from dataclasses import dataclass
from typing import Self

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaigns.journal.tags import address, to
from scarbook.adventures import styles
from scarbook.adventures.marks import Book
from scarbook.adventures.marks.base import Mark
from scarbook.adventures.marks.doors import Door
from scarbook.adventures.marks.rolls import Chance, TableName, Throw
from scarbook.adventures.models import Haul, RollTable, Room, paragraphs_of
from scarbook.adventures.styles import BOLD, ITALIC, Styled

# A link, since a button cannot wrap from line to line.
OPENS = '<a class="tap {}" href="#" hx-get="{}">{}</a>'
TURNS = (
    '<a class="tap" href="#" hx-get="{}" hx-target="#room" hx-swap="outerHTML" data-close>{}</a>'
)
ROLLS = '<a class="tap" href="#" hx-post="{}" hx-vals="{}">{}</a>'
EMPHASIS = {0: "{}", BOLD: "<b>{}</b>", ITALIC: "<i>{}</i>", BOLD | ITALIC: "<b><i>{}</i></b>"}


def emphasised(styled: Styled) -> SafeString:
    return SafeString("".join(format_html(EMPHASIS[style], run) for style, run in styled.runs()))


@dataclass(frozen=True)
class Tappable:
    campaign: int
    styled: Styled
    marks: list[Mark]
    tray: str
    """The address that opens a mark's tray, but for the mark's name."""
    taken: Container[tuple[str, int]] = ()

    @classmethod
    def of_room(cls, room: Room, book: Book) -> Self:
        taken = set(room.hauls.values_list("words", "nth"))
        styled = styles.read(room.text)
        marks, tray = book.marks(styled.text, room), f"{to('room-mark', room)}?mark="
        return cls(room.campaign_id, styled, marks, tray, taken)

    @classmethod
    def of_row(cls, table: RollTable, total: int, roll: int) -> Self:
        text = table.text_for(total)
        tray = f"{to('table-mark', table)}?total={total}&roll={roll}&mark="
        hauls = Haul.objects.filter(campaign=table.campaign_id, origin=roll)
        marks = Book(table.campaign_id, table.adventure_id).marks(text)
        taken = set(hauls.values_list("words", "nth"))
        return cls(table.campaign_id, Styled.plain(text), marks, tray, taken)

    @property
    def text(self) -> str:
        return self.styled.text

    def paragraphs(self) -> list[tuple[SafeString, bool]]:
        """Draw each paragraph, and say whether it is boxed text."""
        return [
            (self.html(start, start + len(words)), self.styled[start : start + 1].is_boxed)
            for start, words in paragraphs_of(self.text)
        ]

    def html(self, start: int = 0, end: int | None = None) -> SafeString:
        parts: list[str] = []
        end = len(self.text) if end is None else end
        for mark in self.marks:
            if start <= mark.start < end:
                words = self.text[mark.start : min(mark.end, end)]
                control = self.control(mark, words)
                if not parts and (mark.start, mark.end) == (start, end):
                    return format_html('<span class="alone">{}</span>', control)
                parts += [emphasised(self.styled[start : mark.start]), control]
                start = mark.end
        return SafeString("".join([*parts, emphasised(self.styled[start:end])]))

    def control(self, mark: Mark, words: str) -> SafeString:
        def rolls(url: str, **values: object) -> SafeString:
            return format_html(ROLLS, url, json.dumps(values), words)

        match mark:
            case Door():
                return format_html(TURNS, address("room", self.campaign, mark.room), words)
            case Throw():
                return rolls(address("throw", self.campaign), text=mark.typed, secret="on")
            case Chance():
                return rolls(address("chance", self.campaign), most=mark.most, sides=mark.sides)
            case TableName():
                return rolls(to("roll-table", mark.table))
        link = format_html(OPENS, mark.kind, self.tray + mark.name(self.text), words)
        if (mark.words(self.text), mark.nth(self.text)) in self.taken:
            return format_html('{} <small class="hint">✓ {}</small>', link, _("taken"))
        return link
