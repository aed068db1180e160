"""The Journal opens on the last recap."""

import re

import pytest

from campaigns.journal.models import GameSession
from scarbook.chronicle.views.sessions import LISTED
from tests.chronicle.test_recap import next_session
from tests.fights import add_foe


@pytest.fixture
def last_week(gm):
    gm.do("start-session")
    gm.do("remark", text="We met the ferryman")
    return gm.latest


def test_last_weeks_recap_is_there_between_sessions(gm, pia, last_week):
    gm.do("end-session", GameSession.objects.get())
    assert re.search("Last time’s recap Session 1 .* “We met the ferryman”", pia.read("sessions"))


def test_last_weeks_recap_stays_once_tonight_has_begun(gm, pia, last_week):
    next_session(gm)
    gm.do("remark", text="Back to the abbey")
    page = pia.read("sessions")
    assert "Session 2 is under way" in page
    assert ("ferryman" in page, "Back to the abbey" in page) == (True, False)


def test_the_first_evening_shows_its_recap_so_far(pia, last_week):
    assert re.search("The recap so far Session 1 .* ferryman", pia.read("sessions"))


def test_a_session_in_which_nothing_happened_is_passed_over(gm, pia, last_week):
    next_session(gm)
    next_session(gm)
    assert "ferryman" in pia.read("sessions")


def test_the_tables_notes_come_with_the_recap_and_the_gms_do_not(gm, last_week):
    gm.edit(GameSession.objects.get(), "notes", "We owe him")
    gm.edit(GameSession.objects.get(), "gm_notes", "He is a vampire")
    page = gm.read("sessions")
    assert ("We owe him" in page, "vampire" in page) == (True, False)


def test_the_recap_loses_what_is_undone_next_week(gm, last_week):
    next_session(gm)
    assert "ferryman" in gm.read("sessions")
    gm.undo(last_week)
    assert "ferryman" not in gm.read("sessions")


def test_the_recap_follows_a_correction_made_next_week(gm):
    rats = add_foe(gm, "20 rats")
    next_session(gm)
    assert "Rats ×20" in gm.read("sessions")
    gm.edit(rats, "count", 2)
    assert "Rats ×2." in gm.read("sessions")
    gm.undo()
    assert "Rats ×20" in gm.read("sessions")


def test_a_long_list_of_sessions_comes_a_page_at_a_time(gm):
    gm.do("start-session")
    for _ in range(LISTED + 1):
        next_session(gm)

    def numbers(**query):
        return re.findall(r"<b>\s*Session (\d+)", gm.get("sessions", **query).text)

    before = re.search(r'href="\?before=(\d+)"', gm.get("sessions").text)[1]
    assert numbers() + numbers(before=before) == [str(n) for n in range(LISTED + 2, 0, -1)]
    assert len(numbers()) == LISTED
