"""The rules inside a campaign's frame."""

import re

import pytest

from campaigns.models import Campaign
from scarbook.rulebook.figures import House
from tests.following import Page
from tests.rules.test_pages import ANCHORS, section

PAGES = ["short-rules", "full-rules"]


@pytest.fixture(autouse=True)
def _as_a_new_campaign(gm):
    set_house_rule(gm, "foes_from_numbers", "on")


def set_house_rule(gm, name, value):
    gm.do("edit-campaign", gm.campaign, name, value=value)


@pytest.mark.parametrize("route", [*PAGES, "table-odds"])
def test_a_player_keeps_the_tabs(pia, route):
    current = re.search(r'id="tabs".*?aria-current="page"[^>]*>(\w+)', pia.get(route).text, re.S)
    assert current[1] == "Rules"


def test_the_short_page_says_what_a_push_does(pia):
    assert "push once, for 1 stress" in section(pia.get("short-rules").text, "pushing")


def test_the_short_page_leads_to_sections_that_the_full_one_has(pia):
    anchors = re.findall(rf'href="{pia.url("full-rules")}#([\w-]+)"', pia.get("short-rules").text)
    assert anchors
    assert set(anchors) <= set(ANCHORS)


def test_a_new_campaign_plays_by_the_public_page(client, pia):
    public, own = client.get("/rules/").text, pia.get("full-rules").text
    assert House.of(Campaign()) == House()
    assert [section(own, each) for each in ANCHORS] == [section(public, each) for each in ANCHORS]


@pytest.mark.parametrize(
    ("route", "name", "value", "usual", "changed"),
    [
        *[(each, "save_on_exact", "", "its number or more", "must beat its") for each in PAGES],
        *[(each, "roll_for_spells", "", "losing it", "is spent too") for each in PAGES],
        ("short-rules", "weapon_penalty", "on", "1 higher. Spells", "else’s counts 1 lower"),
        ("full-rules", "weapon_penalty", "on", "have no weapon modifier", "counts 1 lower"),
        ("full-rules", "foes_from_numbers", "", "1 use of armour at AC 7", "with no suggestion"),
    ],
)
def test_the_text_follows_a_house_rule(gm, pia, route, name, value, usual, changed):
    before = pia.read(route)
    set_house_rule(gm, name, value)
    after = pia.read(route)
    assert (usual in before, changed in before) == (True, False)
    assert (usual in after, changed in after) == (False, True)


def test_an_open_page_follows_a_house_rule(gm, pia):
    page = Page(pia, "short-rules")
    set_house_rule(gm, "save_on_exact", "")
    assert page.check()
    assert "must beat its number" in page.shown["main"]


def test_the_odds_are_those_of_the_public_page(pia):
    assert "Clean 35.75% Mixed 48.50% Fail 15.75%" in pia.read("table-odds", score=14, against=10)


def test_the_short_rules_say_whose_the_second_die_is_when_a_roll_is_opposed(pia):
    assert "the second die is theirs" in section(pia.get("short-rules").text, "rolling")
