"""The page on which an adventure is written as one document."""

from bisect import bisect_right
from itertools import islice

from django.forms.utils import flatatt
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaigns.access import TableRequest, shows
from campaigns.accounts.access import Policy
from campaigns.common.forms import number_in
from campaigns.journal.door import moves
from campaigns.journal.moves import Move
from campaigns.journal.tags import to
from campaigns.live.pages import live_page
from campaigns.refusals import Refusal
from scarbook.adventures import styles
from scarbook.adventures.marks import Book
from scarbook.adventures.marks.base import Mark
from scarbook.adventures.marks.foes import Foes
from scarbook.adventures.models import LONGEST_TEXT, MOST_ROOMS, Adventure, RollTable, Room
from scarbook.adventures.tappable import Tappable
from scarbook.adventures.writing import document, revising
from scarbook.adventures.writing.doubts import doubts_about
from scarbook.adventures.writing.revising import Revision

MOST_DOUBTS = 20


class Marked(Tappable):
    """Shows the marks of a text that is not stored yet, so none can be tapped."""

    def control(self, mark: Mark, words: str) -> SafeString:
        is_guess = isinstance(mark, Foes) and mark.mention.is_guess
        return format_html(
            '<span class="tap {}{}">{}</span>', mark.kind, " guess" * is_guess, words
        )


@shows(Policy.GM, Adventure)
def page(request: TableRequest, adventure: Adventure) -> HttpResponse:
    """Open the part that is asked for, or else the one that has the room."""
    parts = revising.parts_of(revising.items_of(adventure))
    room = number_in(request.GET, "at")
    places = (
        (number, place)
        for number, part in enumerate(parts, 1)
        for place, item in enumerate(part)
        if item.room and item.room.pk == room
    )
    number, place = next(places, (min(number_in(request.GET, "part") or 1, len(parts)), None))
    text = document.write(revising.blocks_of(parts[number - 1]))
    saving = {
        "data-edit": f"{to('save-document', adventure)}?part={number}",
        "data-on-leaving": True,
        "data-respaced": True,
        "data-shown-by": f"{to('preview-document', adventure)}?part={number}",
        "data-line": None if place is None else document.read(text)[place].line,
        "aria-describedby": "document-form",
    }
    context = {
        "adventure": adventure,
        "text": text,
        "part": number,
        "parts": [each[0].block for each in parts] if len(parts) > 1 else [],
        "saving": flatatt(saving),
    }
    follows = [model._meta.label_lower for model in (Adventure, Room, RollTable)]
    return live_page(request, "adventures/document.html", context, follows)


def revision_in(request: TableRequest, adventure: Adventure) -> Revision:
    base, typed = (request.POST.get(name, "") for name in ("base", "value"))
    if "\0" in typed:
        raise Refusal(_("Null characters are not allowed."))
    if max(base.count("\n#"), typed.count("\n#")) > 2 * MOST_ROOMS:
        raise Refusal(_("The text has more than %(most)d headings.") % {"most": 2 * MOST_ROOMS})
    return Revision(adventure, number_in(request.GET, "part") or 1, base, typed)


@moves(Policy.GM, Adventure)
def save(request: TableRequest, move: Move, adventure: Adventure) -> None:
    revising.save(move, revision_in(request, adventure))


@shows(Policy.GM, Adventure, previews=True)
def preview(request: TableRequest, adventure: Adventure) -> HttpResponse:
    """List what the typed text holds, and draw the room that has the caret."""
    revision = revision_in(request, adventure)
    blocks = [change.typed for change in revision.changes]
    at = bisect_right(blocks, number_in(request.POST, "line") or 0, key=lambda each: each.line)
    context: dict[str, object] = {
        "blocks": [(each.typed, revising.has_a_table(each)) for each in revision.changes],
        "doubts": list(islice(doubts_about(revision), MOST_DOUBTS)),
    }
    if blocks:
        current = max(0, at - 1)
        context |= {"current": blocks[current], "paragraphs": drawn(revision, current)}
    return render(request, "adventures/document_preview.html", context)


def drawn(revision: Revision, current: int) -> list[tuple[SafeString, bool]]:
    """Mark one block as it will be once the text is saved."""
    adventure, change = revision.adventure, revision.changes[current]
    blocks = [*(each.typed for each in revision.changes), *revising.blocks_of(revision.outside())]
    book = Book(adventure.campaign_id, adventure.pk)
    book.rooms = [
        Room(pk=place, position=place, **each.values | {"text": each.text[:LONGEST_TEXT]})
        for place, each in enumerate(blocks, 1)
    ]
    room, stored = book.rooms[current], change.item and change.item.room
    marks = book.marks_of(room, stored.markings.all() if stored else ())
    return Marked(adventure.campaign_id, styles.read(room.text), marks, "").paragraphs()
