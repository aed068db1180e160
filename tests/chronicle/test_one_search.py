"""The search in the bar."""

import re
from html import unescape

import pytest

from scarbook.adventures.models import Adventure, RollTable
from scarbook.chronicle.search import SHOWN
from scarbook.notes.models import Note
from sheets.models import Spell
from tests.adventures.shelved import shelved
from tests.factories import CharacterFactory
from tests.fights import add_foe, fields_of


def results(seat, q):
    """Each one's address and title, in order."""
    page = seat.get("search", q=q).text
    found = re.findall(r'class="grow"\s+(?:href|hx-get)="([^"]+)"[^>]*>(.*?)<small>', page, re.S)
    return [(url, unescape(title.strip())) for url, title in found]


def test_push_finds_its_sections_in_both_rules_pages(pia):
    found = results(pia, "push")
    assert found[0] == (pia.url("short-rules") + "#pushing", "In brief: Pushing a roll")
    assert (pia.url("full-rules") + "#action-roll", "Full rules: The action roll") in found


def test_the_rules_are_searched_in_the_readers_language(pia):
    assert not results(pia, "sforzo")
    pia.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "it"
    assert results(pia, "sforzo")[0] == (pia.url("short-rules") + "#pushing", "In breve: Lo sforzo")


@pytest.mark.parametrize("language", ["en", "it"])
@pytest.mark.parametrize("route", ["short-rules", "full-rules"])
def test_every_section_of_the_rules_is_found_by_its_heading(pia, route, language):
    pia.client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    sections = re.findall(r'<section id="([\w-]+)">\s*<div.*?<h2>(.*?)<', pia.get(route).text, re.S)
    assert len(sections) > 5
    for anchor, heading in sections:
        assert f"{pia.url(route)}#{anchor}" in dict(results(pia, unescape(heading))), heading


def test_the_rules_are_searched_as_this_table_plays_them(gm):
    assert not results(gm, "spent too target")
    gm.do("edit-campaign", gm.campaign, "roll_for_spells", value="")
    assert gm.url("full-rules") + "#magic" in dict(results(gm, "spent too target"))


@pytest.mark.parametrize("typed", ["push", "ogre", "Hedda", "Agnes"])
def test_no_page_is_offered_for_what_has_one(gm, hedda, typed):
    gm.do("make-note", kind="person", name="Agnes")
    assert "Make a page for “" not in gm.read("search", q=typed)


def test_a_page_is_offered_for_a_name_that_only_came_up(gm):
    gm.do("remark", text="We met Tam")
    assert "Make a page for “Tam”" in gm.read("search", q="Tam")


@pytest.mark.parametrize(
    ("more", "says"),
    [
        ({}, ""),
        ({"fate": "dead"}, "Dead"),
        ({"fate": "retired"}, "Retired"),
        ({"is_ally": True}, "Ally"),
    ],
)
def test_a_sheet_comes_first_for_its_name(gm, pia, more, says):
    gm.do("make-note", kind="place", name="Wolf gate")
    add_foe(gm, "Wolf")
    wolf = CharacterFactory(owner=pia.member, name="Wolf", **more)
    assert results(gm, "wolf")[0] == (gm.url("sheet", wolf), "Wolf")
    assert f"Characters Wolf {says}" in gm.read("search", q="wolf")


def test_a_sheet_is_not_lost_among_longer_names(gm, pia):
    for number in range(SHOWN + 2):
        CharacterFactory(owner=pia.member, name=f"Tam’s porter {number}")
    tam = CharacterFactory(owner=pia.member, name="Tam")
    assert results(gm, "tam")[0] == (gm.url("sheet", tam), "Tam")


def test_what_has_the_name_comes_before_what_mentions_it(gm, hedda):
    gm.edit(hedda, "notes", "Afraid of the owl bear")
    assert [title for _url, title in results(gm, "owl bear")] == ["Owl bear", "Hedda"]


def test_only_a_gm_finds_monsters(gm, pia):
    assert results(gm, "draghi rossi") == [
        (gm.url("monster") + "?monster=red-dragon", "Red dragon")
    ]
    assert not results(pia, "red dragon")


@pytest.mark.parametrize("typed", ["wandering monsters", "purse 12"])
def test_only_a_gm_finds_a_table_by_its_title_or_a_row(gm, pia, typed):
    shelved(gm)
    table = (gm.url("table-tray", RollTable.objects.get()), "The Drowned Abbey: Wandering monsters")
    assert table in results(gm, typed)
    assert table not in results(pia, typed)


def test_foes_of_one_name_say_where_each_is(gm):
    add_foe(gm, "Warden", keep="on")
    titles = [title for _url, title in results(gm, "warden")]
    assert titles == ["Your bestiary: Warden", "In the scene: Warden"]


def test_the_log_keeps_a_searchs_words_among_its_filters(pia):
    assert "q" not in fields_of(pia.get("log"))
    assert fields_of(pia.get("log", q="rope"))["q"] == ["rope"]


def test_a_page_made_from_a_search_is_opened(gm):
    form = fields_of(gm.get("search", q="Yolanda"))
    made = gm.post("make-note", name="Yolanda", kind="person", opens=form["opens"])
    assert made["HX-Redirect"] == gm.url("note", Note.objects.get())


def test_a_page_made_elsewhere_is_not_opened(gm):
    assert "HX-Redirect" not in gm.post("make-note", name="Yolanda", kind="person")


def test_an_item_leads_to_the_pack(pia, hedda):
    pia.do("add-item", hedda, name="Boathook")
    assert results(pia, "boathook") == [(pia.url("sheet", hedda) + "#pack", "Hedda: Boathook")]


@pytest.mark.parametrize("typed", ["freckles", "cooper", "draconic", "elvish", "chaotic"])
def test_a_character_is_found_by_what_its_sheet_says_about_it(pia, hedda, typed):
    about = {"look": "Freckles", "trade": "Cooper", "languages": "Draconic", "alignment": "chaotic"}
    elf = CharacterFactory(owner=pia.member, classes=[{"class": "elf", "level": 1}], **about)
    assert [url for url, _title in results(pia, typed) if "/characters/" in url] == [
        pia.url("sheet", elf)
    ]


@pytest.mark.parametrize(("language", "typed"), [("en", "Hold Person"), ("it", "blocca persone")])
def test_a_spell_is_found_once_for_its_caster(pia, hedda, language, typed):
    for in_book in (True, False):
        spell = {"name": "hold-person", "tradition": "divine", "level": 2, "in_book": in_book}
        Spell.objects.create(campaign=hedda.campaign, character=hedda, **spell)
    pia.client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    assert [url for url, _title in results(pia, typed)].count(pia.url("sheet", hedda)) == 1


def test_only_a_gm_finds_an_adventure_by_its_title(gm, pia):
    shelved(gm)
    adventure = (gm.url("open-adventure", Adventure.objects.get()), "The Drowned Abbey")
    assert adventure in results(gm, "drowned abbey")
    assert not results(pia, "drowned abbey")


@pytest.mark.parametrize("field", ["true_name", "gm_note"])
@pytest.mark.parametrize("typed", ["levitation", "murky levitation"])
def test_only_a_gm_finds_an_item_by_its_truth(gm, pia, hedda, field, typed):
    pia.do("add-item", hedda, name="Murky potion")
    gm.do("edit-item", hedda.items.get(), field, value="Levitation")
    assert [title for _url, title in results(gm, typed)] == ["Hedda: Murky potion"]
    assert "Nothing has all of those words" in pia.read("search", q=typed)
    assert "Levitation" not in pia.get("search", q="murky").text
