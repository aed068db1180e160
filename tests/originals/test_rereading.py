import re

import pytest

from scarbook.adventures.models import Adventure, RollTable, Room, Visit
from scarbook.adventures.reading.found import NO_KEYS
from scarbook.originals.rereading import digest
from scarbook.pictures.models import Original
from tests.adventures.files import pdf, two_column_pdf
from tests.adventures.test_uploading import outcome, upload
from tests.fights import fields_of
from tests.originals.files import kept

TWO_WAYS = "\n\n".join(
    [
        "# The Vault",
        *(f"## {name}\n\nIt is cold in here, and dark." for name in ("Porch", "Nave", "Crypt")),
        *(f"{key}. **Jar {key}**: It holds stale oil, and a wick." for key in range(1, 5)),
    ]
)


def choose(gm, preview, series):
    return outcome(gm, gm.post("choose-series", **fields_of(preview) | {"series": series}))


def read_again(gm, series=None):
    preview = outcome(gm, gm.post("read-again", Original.objects.get()))
    preview = preview if series is None else choose(gm, preview, series)
    assert "HX-Redirect" in gm.post("keep-adventure", **fields_of(preview))
    return preview.text


def rooms():
    return list(Room.objects.values_list("pk", "number", "title", "text", "notes"))


def keys():
    return [room.number for room in Room.objects.exclude(number="")]


def test_another_series_of_keys_is_chosen_in_the_preview(gm):
    preview = outcome(gm, gm.post("paste-adventure", pasted=TWO_WAYS))
    assert "Rooms: 4." in preview.text
    series = re.search(r'value="([^"]+)">\s*<span class="edit">Porch', preview.text)[1]
    typed = fields_of(preview) | {"series": series, "title": "Mine"}
    gm.do("keep-adventure", **fields_of(outcome(gm, gm.post("choose-series", **typed))))
    assert [room.title for room in Room.objects.exclude(number="")] == ["Porch", "Nave", "Crypt"]
    assert Adventure.objects.get().title == "Mine"


def test_a_series_that_was_not_offered_is_refused(gm):
    preview = fields_of(upload(gm, two_column_pdf()))
    assert gm.refusal("choose-series", **preview | {"series": "--help"})


def test_the_same_reading_leaves_every_edit_alone(gm):
    one, two, three, _four = kept(gm).rooms.exclude(number="")
    gm.edit(one, "text", "Mine.")
    gm.edit(two, "number", "2b")
    gm.do("remove-room", three)
    gm.do("remove-table", RollTable.objects.get())
    before = rooms()
    assert "Rooms to add: 0. To change: 0. To remove: 0." in read_again(gm)
    assert (rooms(), RollTable.objects.count()) == (before, 0)


@pytest.fixture
def played(gm):
    one, two, three, _four = kept(gm).rooms.exclude(number="")
    gm.edit(one, "text", "Mine.")
    gm.edit(two, "notes", "They fled.")
    gm.do("enter-room", three)


def test_another_reading_spares_what_was_played_or_edited(gm, played):
    read_again(gm, NO_KEYS)
    assert keys() == ["1", "2", "3"]
    assert Room.objects.get(number="1").text == "Mine."
    assert Room.objects.get(number="2").notes == "They fled."
    assert Visit.objects.get().room.number == "3"
    assert "quite drowned" in "".join(room.text for room in Room.objects.filter(number=""))


def test_going_back_to_the_first_reading_doubles_no_room(gm, played):
    read_again(gm, NO_KEYS)
    read_again(gm, "")
    assert keys() == ["1", "2", "3", "4"]


def test_reading_again_is_undone(gm, played):
    before = rooms()
    read_again(gm, NO_KEYS)
    gm.undo()
    assert rooms() == before
    assert "To remove: 0." in read_again(gm)


def test_a_room_that_was_read_badly_is_mended_with_its_notes(gm):
    """The stored room stands for what an earlier release made of the file."""
    room = kept(gm).rooms.get(number="4")
    whole, was = room.text, digest(room)
    room.text, room.notes = "The miller sits", "He talks."
    room.save()
    original = Original.objects.get()
    original.as_read = [digest(room) if each == was else each for each in original.as_read]
    original.save()
    assert "To change: 1." in read_again(gm)
    room.refresh_from_db()
    assert (room.text, room.notes, room.boxes.exists()) == (whole, "He talks.", True)


def test_an_adventure_that_an_undo_has_emptied_is_read_again(gm):
    scan = kept(gm, pdf([[]])).rooms.get()
    gm.do("add-room", scan)
    added = gm.latest
    gm.do("remove-room", scan)
    gm.undo(added)
    assert "To remove: 0." in read_again(gm)
