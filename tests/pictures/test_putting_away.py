"""What is on show is put away from where it was shown, and when the session ends."""

import re
from datetime import timedelta
from functools import partial

import pytest
from django.db.models import F

from campaigns.journal.models import Entry, GameSession
from scarbook.adventures.models import Passage, Room
from scarbook.pictures.models import Handout, NotePicture, RoomPicture
from scarbook.table.moves.showing import put_away_after_pauses
from tests.adventures.shelved import shelved
from tests.pictures.files import drawn, upload


def on_show():
    return Handout.objects.filter(is_up=True).count(), Passage.objects.count()


def buttons(page):
    return set(re.findall(r'hx-post="([^"]+)"\s*>\s*Put it away', page.text))


def press(gm, page):
    (address,) = buttons(page)
    assert "Scarbook-Moved" in gm.client.post(address, headers={"HX-Request": "true"})


def pause():
    Entry.objects.update(at=F("at") - timedelta(hours=7))


@pytest.fixture
def picture(gm, note):
    upload(gm, "upload-notepicture", note, drawn())
    gm.do("show-notepicture", NotePicture.objects.get())
    return NotePicture.objects.get()


@pytest.fixture
def both(gm, picture):
    gm.do("show-passage", text="A bell hangs over black water.")


def test_a_note_offers_to_put_away_only_the_picture_that_is_on_show(gm, pia, note, picture):
    upload(gm, "upload-notepicture", note, drawn(colour="blue"))
    assert gm.read("note", note).count("Show to the table") == 1
    assert not buttons(pia.get("note", note))
    press(gm, gm.get("note", note))
    assert on_show() == (0, 0)
    assert gm.read("note", note).count("Show to the table") == 2


def test_removing_a_picture_puts_it_away_until_that_is_undone(gm, picture):
    gm.do("remove-notepicture", picture)
    assert on_show() == (0, 0)
    gm.undo()
    assert on_show() == (1, 0)


def test_a_room_follows_its_picture_onto_the_screen_and_off(gm):
    shelved(gm)
    room = Room.objects.first()
    opened = partial(gm.client.get, gm.url("room", room), headers={"HX-Request": "true"})
    upload(gm, "upload-roompicture", room, drawn())
    assert not buttons(opened())
    gm.do("show-roompicture", RoomPicture.objects.get())
    press(gm, opened())
    assert not buttons(opened())


@pytest.mark.parametrize(("kind", "left"), [("picture_shown", (0, 1)), ("passage_shown", (1, 0))])
def test_the_card_puts_away_what_its_entry_showed(gm, pia, both, kind, left):
    number = Entry.objects.get(kind=kind).number
    assert not buttons(pia.get("card", number))
    press(gm, gm.get("card", number))
    assert on_show() == left
    assert not buttons(gm.get("card", number))


def test_the_card_of_an_earlier_passage_leaves_a_later_one_alone(gm, both):
    earlier = gm.latest.number
    gm.do("show-passage", text="It tolls.")
    assert not buttons(gm.get("card", earlier))


def test_ending_the_session_puts_both_away_until_that_is_undone(gm, both):
    gm.do("end-session", GameSession.objects.get())
    assert on_show() == (0, 0)
    gm.undo()
    assert on_show() == (1, 1)


def test_a_long_pause_puts_both_away_until_that_is_undone(gm, both):
    put_away_after_pauses()
    assert on_show() == (1, 1)
    pause()
    put_away_after_pauses()
    assert (on_show(), GameSession.objects.count()) == ((0, 0), 1)
    gm.undo()
    assert on_show() == (1, 1)


def test_the_roll_that_opens_the_next_session_puts_both_away_and_stays_public(pia, hedda, both):
    pause()
    pia.do("roll", hedda, action="climb")
    assert (on_show(), pia.latest.secret) == ((0, 0), False)


def test_a_passage_that_opens_the_next_session_stays(gm, picture):
    pause()
    gm.do("show-passage", text="A week later.")
    assert on_show() == (0, 1)


def test_ending_an_earlier_session_from_a_stale_page_puts_nothing_away(gm, picture):
    earlier = GameSession.objects.get()
    pause()
    gm.do("show-passage", text="A week later.")
    gm.do("end-session", earlier)
    assert on_show() == (0, 1)
