from datetime import timedelta

from django.db.models import F

from campaigns.journal.models import Entry, GameSession
from campaigns.live.pages import PAGE


def numbers():
    return sorted(GameSession.objects.values_list("number", flat=True))


def roll(seat, character, words=""):
    seat.do("roll", character, action="smash", words=words, dice=[1, 1])


def test_the_first_roll_after_a_long_pause_opens_a_session(pia, hedda):
    roll(pia, hedda, "last week")
    Entry.objects.update(at=F("at") - timedelta(hours=5))
    roll(pia, hedda)
    assert numbers() == [1]
    Entry.objects.update(at=F("at") - timedelta(days=7))
    pia.edit(hedda, "notes", "homework opens nothing")
    assert numbers() == [1]
    roll(pia, hedda, "tonight")
    assert numbers() == [1, 2]
    assert "last week" not in pia.read("party").partition("Session 2")[2] != ""
    past = pia.read("log", session=GameSession.objects.get(number=1).pk)
    assert "last week" in past
    assert "tonight" not in past


def test_the_gm_starts_and_ends_a_session_and_no_roll_waits(gm, pia, hedda):
    gm.do("start-session")
    roll(pia, hedda)
    gm.do("end-session", GameSession.objects.get())
    roll(pia, hedda)
    assert numbers() == [1, 2]


def test_undoing_a_start_puts_its_rolls_in_the_session_before(gm, pia, hedda):
    roll(pia, hedda)
    gm.do("end-session", GameSession.objects.get())
    gm.do("start-session")
    started = gm.latest
    roll(pia, hedda, "still here")
    gm.undo(started)
    assert numbers() == [1]
    assert "still here" in gm.read("log")


def test_a_long_session_is_read_a_page_at_a_time(pia, hedda):
    for number in range(PAGE + 1):
        roll(pia, hedda, f"roll {number}.")
    assert "roll 0." not in pia.read("log")
    assert "roll 0." in pia.read("log", before=2)


def test_correcting_a_box_after_the_end_opens_no_session(gm, pia, hedda):
    roll(pia, hedda)
    gm.do("end-session", GameSession.objects.get())
    pia.do("mark-stress", hedda)
    assert numbers() == [1]


def test_undoing_a_merge_counts_the_sessions_that_opened_since(gm, pia, hedda):
    for _ in range(2):
        roll(pia, hedda)
        gm.do("end-session", GameSession.objects.first())
    gm.do("merge-session", GameSession.objects.first())
    merge = gm.latest
    roll(pia, hedda)
    gm.undo(merge)
    assert numbers() == [1, 2, 3]
    gm.undo()
    assert numbers() == [1, 2]
