import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.journal.models import Entry, GameSession
from tests.factories import CharacterFactory
from tests.fights import add_foe
from tests.seats import fresh, text


def address(campaign):
    return reverse("screen", args=[fresh(campaign).screen])


@pytest.fixture
def url(gm):
    gm.do("link-screen")
    return address(gm.campaign)


def test_it_shows_the_party_the_foes_and_the_latest_roll(client, url, gm, pia, hedda, nettle):
    wolves = add_foe(gm, "2 wolves")
    gm.do("set-fate", nettle, fate="dead")
    pia.do("add-wound", hedda, severity="minor", words="<b>Grazed")
    pia.do("roll", hedda, action="smash", against=wolves.key, dice=[1, 20])
    page = text(client.get(url))
    for shown in ("Hedda Smash against Wolves", "Clean", "Round 1", "Wolves 1/2", "<b>Grazed"):
        assert shown in page
    assert "Nettle" not in page
    pia.undo()
    changes = client.get(url, {"since": 1})
    assert changes.text.strip().startswith("<main")
    assert changes["Scarbook-At"] == str(pia.latest.number)
    assert "The next roll" in text(changes)


def test_a_secret_roll_shows_once_revealed_and_last_weeks_not_at_all(client, url, gm):
    gm.do("throw", text="d6 for the ambush", secret="on")
    secret = gm.latest
    gm.do("throw", text="d6 for the weather")
    assert "weather" in text(client.get(url))
    gm.do("reveal", secret)
    assert "ambush" in text(client.get(url))
    gm.do("end-session", GameSession.objects.get())
    gm.do("start-session")
    assert "The next roll" in text(client.get(url))


def test_it_only_reads_and_sets_no_cookie(client, url):
    response = client.get(url)
    assert not response.cookies
    assert response["Referrer-Policy"] == "no-referrer"
    assert "no-store" in response["Cache-Control"]
    assert client.post(url).status_code == 405


@pytest.mark.parametrize("move", ["link-screen", "revoke-screen", "delete-campaign"])
def test_the_old_link_stops(client, url, gm, hedda, move):
    gm.do(move)
    response = client.get(url)
    assert (response.status_code, response["Referrer-Policy"]) == (404, "no-referrer")
    assert "Hedda" not in response.text


def test_only_gms_are_given_the_link(url, gm, pia):
    gm.do("revoke-screen")
    gm.undo()
    token = fresh(gm.campaign).screen
    assert url in gm.get("table").text
    assert token not in str([*Entry.objects.values_list("facts", "gm_facts")])
    for seat, route in ((pia, "table"), (pia, "log"), (gm, "log-csv"), (gm, "export-campaign")):
        assert token.encode() not in seat.get(route).getvalue()


def test_its_queries_do_not_grow_with_the_table(client, url, gm, hedda):
    def queries():
        add_foe(gm, "Ogre")
        with CaptureQueriesContext(connection) as made:
            client.get(url)
        return len(made)

    few = queries()
    CharacterFactory.create_batch(5, owner=gm.member)
    assert queries() == few
