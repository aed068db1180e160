"""The page of monsters."""

import re

import pytest

from foes.models import Encounter, Foe
from rules.bx.monsters import MONSTERS
from tests.fights import add_foe


def listed(gm, **query):
    return re.findall(r"\?monster=([\w-]+)", gm.get("bestiary", **query).text)


def test_every_monster_of_bx_is_listed_once(gm):
    assert sorted(listed(gm)) == sorted(MONSTERS)


def test_the_list_is_in_the_order_of_the_readers_language(gm):
    english = listed(gm)
    gm.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "it"
    italian = listed(gm)
    assert english.index("skeleton") > english.index("red-dragon") > english.index("goblin")
    assert italian.index("skeleton") > italian.index("goblin") > italian.index("red-dragon")


@pytest.mark.parametrize("typed", ["red dragon", "Dragon, Red", "drago ros", "DRAGHI ROSSI"])
def test_a_monster_is_found_in_either_language(gm, typed):
    assert listed(gm, q=typed) == ["red-dragon"]


def test_the_monster_of_that_very_name_comes_first(gm):
    assert listed(gm, q="rat")[0] == "rat"
    assert "giant-rat" in listed(gm, q="rat")


@pytest.mark.parametrize("language", ["en", "it"])
def test_every_monster_has_a_line_of_its_own(gm, language):
    gm.client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    lines = set(re.findall("<small>(.+?)</small>", gm.get("bestiary").text))
    assert len(lines) == len(MONSTERS)
    assert any("honey" in line for line in lines) == (language == "en")


def test_lines_and_traits_are_searched_in_the_readers_language(gm):
    assert listed(gm, q="honey") == ["amber-golem", "killer-bee", "werebear"]
    assert {"wight", "werewolf"} <= set(listed(gm, q="silver"))
    assert "ghoul" in listed(gm, q="undead paralysis")
    gm.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "it"
    assert set(listed(gm, q="miele")) == {"killer-bee", "amber-golem", "werebear"}
    assert not listed(gm, q="honey")


def test_names_come_before_lines(gm):
    assert listed(gm, q="hobgoblin") == ["hobgoblin", "thoul"]


def test_the_bestiary_is_searched_too(gm):
    for name in ("Bell wight", "Warden"):
        add_foe(gm, name, to="bestiary")
    page = gm.read("bestiary", q="wight")
    assert ("Bell wight HD" in page, "Warden HD" in page) == (True, False)


def test_a_copy_in_the_bestiary_is_found_by_its_monsters_other_name(gm):
    gm.do("add-monster", monster="red-dragon", to="bestiary")
    assert "foes to use again Red dragon The coins" in gm.read("bestiary", q="drago rosso")


def test_a_name_that_nothing_has_says_so(gm):
    assert "Neither your bestiary nor B/X has “xyzzy”" in gm.read("bestiary", q="xyzzy")


def test_a_monster_shows_the_numbers_that_it_comes_into_the_scene_with(gm):
    gm.do("edit-campaign", gm.campaign, "foes_from_numbers", value="on")
    card = gm.read("monster", monster="ghoul")
    gm.do("add-monster", monster="ghoul")
    foe = Foe.objects.get()
    assert f"Score {foe.score} Hits {foe.hits} Armour {foe.armour} Attacks {foe.attacks}" in card
    assert "HD 2* · AC 6 · 25 XP · Undead" in card


def test_a_monsters_armour_follows_the_house_rule(gm):
    for ticked, uses in (("on", 3), ("", 0)):
        gm.do("edit-campaign", gm.campaign, "foes_from_numbers", value=ticked)
        assert f"Armour {uses}" in gm.read("monster", monster="red-dragon")


def test_every_monster_can_be_read(gm):
    for key in MONSTERS:
        assert "None" not in gm.read("monster", monster=key), key


def test_a_monster_goes_where_the_gm_says(gm):
    gm.do("add-encounter", name="Cave")
    cave = Encounter.objects.get()
    gm.do("add-monster", monster="ogre", to="bestiary")
    gm.do("add-monster", known=Foe.objects.get().pk, to=cave.pk, count="2")
    gm.do("add-monster", monster="ogre", to="scene", count="1d4", dice=[3], hidden="on")
    assert list(Foe.objects.values_list("name", "place", "encounter", "count", "hidden")) == [
        ("Ogre", "bestiary", None, 1, False),
        ("Ogre", "encounter", cave.pk, 2, False),
        ("Ogre", "scene", None, 3, True),
    ]


def test_a_monster_that_is_in_the_bestiary_is_not_offered_for_it_again(gm):
    assert "Add to the bestiary" in gm.read("monster", monster="ogre")
    gm.do("add-monster", monster="ogre", to="bestiary")
    assert "Add to the bestiary" not in gm.read("monster", monster="ogre")


@pytest.mark.parametrize(
    "given", [{}, {"monster": "jabberwock"}, {"monster": "ogre", "count": "x"}]
)
def test_a_bad_choice_adds_nothing(gm, given):
    assert gm.refusal("add-monster", **given)
