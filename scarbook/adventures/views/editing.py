from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from campaigns.access import TableRequest, shows
from campaigns.accounts.access import Policy
from campaigns.common.forms import Words
from campaigns.journal.door import moves, nothing_more
from campaigns.journal.edits import merge_lines
from campaigns.journal.models import Entry
from campaigns.journal.moves import Move
from campaigns.journal.seen import as_seen
from campaigns.refusals import NotOnOffer, cleaned
from rules import notation
from scarbook.adventures.models import LONGEST_TITLE, Adventure, RollTable, Room, TableRow
from scarbook.adventures.moves import editing
from scarbook.adventures.writing.document import row_in, written_out
from scarbook.play.moves.checks import explain


class SplitForm(forms.Form):
    number = forms.IntegerField(label=_("Paragraph"))


class TableForm(forms.Form):
    title = Words(label=_("Title"), max_length=LONGEST_TITLE)
    die = forms.CharField(label=_("Dice"), max_length=40)
    rows = forms.CharField(label=_("Rows"), max_length=200_000)

    def clean_die(self) -> str:
        typed: str = self.cleaned_data["die"]
        try:
            notation.parse(typed)
        except notation.Mistake as mistake:
            raise forms.ValidationError(explain(mistake, typed)) from mistake
        return typed

    def clean_rows(self) -> list[TableRow]:
        rows: list[TableRow] = []
        for line in filter(None, map(str.strip, self.cleaned_data["rows"].splitlines())):
            if not (row := row_in(line)):
                message = _("“%(line)s” has no number. Begin each line with one, as in 3 or 4-6.")
                raise forms.ValidationError(message, params={"line": line[:40]})
            rows.append(row)
        return rows


def render_room_tray(request: TableRequest, room: Room) -> HttpResponse:
    context = {"room": room, "next": editing.following(room).first()}
    return render(request, "adventures/edit_tray.html", context)


@shows(Policy.GM, Room)
def room_tray(request: TableRequest, room: Room) -> HttpResponse:
    return render_room_tray(request, room)


def edit_the_new_one(request: TableRequest, entry: Entry) -> HttpResponse:
    room = Room.visible_to(request.member).filter(pk=entry.subject_pk(Room))
    new = room.first() if request.htmx else None
    return render_room_tray(request, new) if new else nothing_more(request, entry)


@moves(Policy.GM, Room, answer=edit_the_new_one)
def add(request: TableRequest, move: Move, room: Room) -> None:
    editing.add(move, room)


@moves(Policy.GM, Room, answer=edit_the_new_one)
def split(request: TableRequest, move: Move, room: Room) -> None:
    as_seen(request, paragraphs=len(room.paragraphs))
    editing.split(move, room, cleaned(SplitForm(request.POST))["number"])


@moves(Policy.GM, Room)
def join(request: TableRequest, move: Move, room: Room) -> None:
    if not (later := editing.following(room).first()):
        raise NotOnOffer
    as_seen(request, next=later.pk)
    editing.join(move, room, later)


@moves(Policy.GM, Room)
def remove(request: TableRequest, move: Move, room: Room) -> None:
    editing.remove_room(move, room)


@shows(Policy.GM, Adventure)
def new_table_tray(request: TableRequest, adventure: Adventure) -> HttpResponse:
    return render(request, "adventures/table_tray.html", {"adventure": adventure})


@shows(Policy.GM, RollTable)
def table_tray(request: TableRequest, table: RollTable) -> HttpResponse:
    context = {"table": table, "rows": written_out(table)}
    return render(request, "adventures/table_tray.html", context)


@moves(Policy.GM, Adventure)
def add_table(request: TableRequest, move: Move, adventure: Adventure) -> None:
    editing.write_table(move, adventure, None, **cleaned(TableForm(request.POST)))


@moves(Policy.GM, RollTable)
def rewrite_table(request: TableRequest, move: Move, table: RollTable) -> None:
    """What another device has written since the tray was opened is kept."""
    as_seen(request, title=table.title, die=table.die)
    data, now = request.POST.copy(), written_out(table)
    base, typed = (data.get(name, "").replace("\r\n", "\n") for name in ("base", "rows"))
    if base and base != now:
        data["rows"] = merge_lines(base, now, typed)
    editing.write_table(move, table.adventure, table, **cleaned(TableForm(data)))


@moves(Policy.GM, RollTable)
def remove_table(request: TableRequest, move: Move, table: RollTable) -> None:
    editing.remove(move, table)
