"""Saying what words are: marking them, changing a mark's kind, dismissing it, bringing it back."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.access import TableRequest, shows
from campaigns.accounts.access import Policy
from campaigns.common.forms import number_in
from campaigns.forms import chosen
from campaigns.journal.door import Question, moves, nothing_more
from campaigns.journal.models import Entry
from campaigns.journal.moves import Move
from campaigns.refusals import Refusal, cleaned
from scarbook.adventures import selecting
from scarbook.adventures.anchors import Span, overlap
from scarbook.adventures.marks import Book, rolls
from scarbook.adventures.marks.base import digest
from scarbook.adventures.models import Kind, Marking, Room
from scarbook.adventures.moves import editing, marking
from scarbook.adventures.views.editing import edit_the_new_one
from scarbook.adventures.views.marks import room_tray, tapped_in, words_changed

NEW_ROOM = "room"
LONGEST_MARK = 1000
MOST_PLACES = 30
AROUND = 30
LABELS = dict(Kind.choices) | {"chance": _("A chance"), "table": _("A table")}


class KindForm(forms.Form):
    kind = forms.ChoiceField(choices=[*Kind.choices, (NEW_ROOM, NEW_ROOM)])


class WordsForm(forms.Form):
    words = forms.CharField(label=_("Words of the text"), max_length=200)


@shows(Policy.GM, Room)
def list_tray(request: TableRequest, room: Room) -> HttpResponse:
    text, rows = room.plain, list(room.markings.all())
    marks = Book.of(room).marks_of(room, rows)
    spans = ((each, each.span_in(text)) for each in rows if each.kind == Kind.NOTHING)
    context = {
        "room": room,
        "marks": [(each.words(text), LABELS[each.kind], each.name(text)) for each in marks],
        "dismissed": [(each, text[span[0] : span[1]]) for each, span in spans if span],
    }
    return render(request, "adventures/marks_tray.html", context)


def span_meant(request: TableRequest, room: Room, kind: str) -> Span:
    """Find the words: those of a mark, those that were selected, or those that were typed."""
    data, text = request.POST, room.plain
    if "mark" in data:
        return tapped_in(room, data).span
    if "digest" in data:
        skipped, length = (number_in(data, name) or 0 for name in ("skipped", "length"))
        if data["digest"] != digest(text):
            raise words_changed()
        if not (span := selecting.selected(text, skipped, length)):
            raise Refusal(gettext("Select some words first."))
        return span
    words = cleaned(WordsForm(data))["words"]
    if not (spans := selecting.typed(text, words)):
        raise Refusal(gettext("Those words are not in this room’s text."), "words")
    if len(spans) > MOST_PLACES:
        raise Refusal(gettext("Those words come too often. Type a few more."), "words")
    if len(spans) > 1:
        raise Question(which_tray(request, room, kind, spans))
    return spans[0]


def which_tray(request: TableRequest, room: Room, kind: str, spans: list[Span]) -> HttpResponse:
    text = room.plain
    places = [
        (
            len(selecting.COUNTED.findall(text, 0, start)),
            len(selecting.COUNTED.findall(text, start, end)),
            text[max(0, start - AROUND) : start],
            text[start:end],
            text[end : end + AROUND],
        )
        for start, end in spans
    ]
    context = {"room": room, "kind": kind, "digest": digest(text), "places": places}
    return render(request, "adventures/which_tray.html", context)


def open_its_tray(request: TableRequest, entry: Entry) -> HttpResponse:
    row = Marking.visible_to(request.member).filter(pk=entry.subject_pk(Marking)).first()
    for each in Book.of(row.room).marks_of(row.room) if row and request.htmx else ():
        if row and each.marking == row.pk:
            return room_tray(request, row.room, each)
    return nothing_more(request, entry) if row else edit_the_new_one(request, entry)


@moves(Policy.GM, Room, answer=open_its_tray)
def mark(request: TableRequest, move: Move, room: Room) -> Marking | None:
    kind = cleaned(KindForm(request.POST))["kind"]
    span = span_meant(request, room, kind)
    if kind == NEW_ROOM:
        editing.split_at(move, room, span[0])
        return None
    words, book = room.plain[span[0] : span[1]], Book.of(room)
    if len(words) > LONGEST_MARK:
        message = gettext("A mark has %(limit)d characters at most. Select fewer words.")
        raise Refusal(message % {"limit": LONGEST_MARK})
    if kind == Kind.THROW and not any(rolls.throws_in(words)):
        raise Refusal(gettext("There are no dice in those words."))
    under = [each for each in book.marks_of(room) if overlap(each.span, span)]
    if kind == Kind.NOTHING:
        if not under:
            raise Refusal(gettext("There is no mark in those words."))
        span = under[0].start, under[-1].end
        words = room.plain[span[0] : span[1]]
    given = next((each.given for each in under if each.kind == kind), {})
    target = selecting.room_named(words, book.rooms, room) if kind == Kind.DOOR else None
    marking.tell(move, room, words, "dismissed" if kind == Kind.NOTHING else "marked")
    return marking.mark(move, room, span, kind, given=given, leads_to=target)


@moves(Policy.GM, Room)
def lead(request: TableRequest, move: Move, room: Room) -> None:
    span = tapped_in(room, request.POST).span
    rooms = Room.visible_to(request.member).filter(adventure=room.adventure_id)
    marking.mark(move, room, span, Kind.DOOR, leads_to=chosen(request.POST, "leads_to", rooms))
    marking.tell(move, room, room.plain[span[0] : span[1]], "corrected")


@moves(Policy.GM, Marking)
def forget(request: TableRequest, move: Move, row: Marking) -> None:
    marking.forget(move, row)
