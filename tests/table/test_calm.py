"""What a table does not use takes no room."""

import re

from tests.adventures.shelved import shelved


def controls(seat, *page):
    """Those of the bar and the page itself, but for the ones that only a key reaches."""
    html = seat.get(*page).text
    html = html[html.index('id="bar"') : html.index("<aside")]
    tags = re.findall(r"<(?:a|button|input|select|textarea|summary)\b[^>]*>", html)
    return [tag for tag in tags if "skip" not in tag and 'type="hidden"' not in tag]


def test_turns_come_forward_with_an_adventure(gm, pia, hedda):
    def offered(seat):
        tags = controls(seat, "party")
        return [id for id in ("more-turns", "next-turn") if any(id in tag for tag in tags)]

    assert offered(gm) == []
    assert "Turns and light" in gm.read("day")
    shelved(gm)
    assert (offered(gm), offered(pia)) == (["more-turns", "next-turn"], [])


def test_retainers_and_conditions_wait_in_trays(pia, hedda):
    sheet = " ".join(controls(pia, "sheet", hedda))
    assert not any(route in sheet for route in ("/hire/", "/conditions/"))
    assert "Hire a retainer" in pia.read("shop", hedda)
    assert "A passing condition…" in pia.read("traumas", hedda)
