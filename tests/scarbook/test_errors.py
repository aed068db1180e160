import re
from html import unescape

import pytest
from django.db import connection
from django.test import Client

from tests.seats import text


def test_a_signed_out_visitor_signs_in_and_returns(client, pia):
    person = pia.member.person
    person.username = "pia"
    person.set_password("a long rope")
    person.save()
    wanted = pia.url("log") + "?q=rope&kind="
    refused = client.get(wanted)
    assert refused.status_code == 404
    link = unescape(re.search(r'href="(/sign-in/[^"]*)"', refused.text)[1])
    assert client.post(link, {"username": "pia", "password": "a long rope"}).url == wanted


def test_a_player_at_the_gms_door_is_led_back(pia):
    response = pia.get("bestiary")
    assert response.status_code == 403
    assert f'href="{pia.url("party")}"' in response.text


@pytest.mark.parametrize(
    ("status", "body", "words"),
    [(400, "a=1&" * 2000, "malformed"), (413, "a" * (2**20 + 1), "1 MB at most")],
    ids=["fields", "bytes"],
)
def test_too_much_gets_our_page(pia, status, body, words):
    response = pia.client.post("/", body, content_type="application/x-www-form-urlencoded")
    assert response.status_code == status
    assert words in text(response)
    assert "Your campaigns" in text(response)


def test_the_page_for_a_crash_needs_no_database(pia):
    def fail(*query):
        raise OSError("disk I/O error")

    client = Client(raise_request_exception=False)
    client.cookies = pia.client.cookies
    with connection.execute_wrapper(fail):
        response = client.get(pia.url("party"))
    assert response.status_code == 500
    assert "Try again Your campaigns" in text(response)


@pytest.mark.parametrize("back", ["", "nowhere", "//elsewhere.example/"])
def test_an_odd_choice_of_theme_falls_back(pia, back):
    response = pia.client.post("/theme/", {"theme": "plaid", "next": back}, follow=True)
    assert response.redirect_chain == [("/account/#theme", 302)]
    assert 'data-theme="device"' in response.text
