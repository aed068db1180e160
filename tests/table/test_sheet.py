"""What a sheet's two halves, Me and Pack, hold, and where their tabs lead."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from sheets.models import Character, Item
from tests.factories import CharacterFactory
from tests.fights import add_foe
from tests.following import Page, element


def part(seat, character, id):
    return element(seat.get("sheet", character).text, id)


def current_tab(seat, character):
    return re.findall(r'aria-current="page">\s*(\w+)', part(seat, character, "tabs"))


def test_pack_leads_to_the_second_half_of_the_players_sheet(pia, hedda):
    assert pia.get("my-pack").url == f"{hedda.get_absolute_url()}#pack"


def test_pack_leads_a_player_with_no_character_to_the_stash(pia):
    assert pia.get("my-pack").url == pia.url("stash")


def test_pack_leads_to_the_stash_until_a_class_is_chosen(pia):
    pia.do("roll-up", name="Wren")
    assert pia.get("my-pack").url == pia.url("stash")


def test_me_offers_the_bereaved_a_new_character_and_the_old_sheet(pia, hedda):
    pia.do("set-fate", hedda, fate="dead")
    assert pia.get("my-sheet").url == pia.url("new-character")
    assert "Hedda’s sheet" in pia.read("new-character")


def test_a_companions_sheet_counts_as_the_party(pia, hedda, nettle):
    assert (current_tab(pia, hedda), current_tab(pia, nettle)) == (["Me"], ["Party"])


def test_a_retainer_is_offered_beside_the_name(pia, hedda):
    page = Page(pia, "sheet", hedda)
    pia.do("hire", hedda)
    page.check()
    retainer = Character.objects.get(is_ally=True)
    assert retainer.get_absolute_url() in element(page.shown["main"], "who")
    assert hedda.get_absolute_url() in part(pia, retainer, "who")


def test_the_stash_on_a_pack_follows_what_enters_and_leaves_it(pia, otto, hedda, nettle):
    page = Page(pia, "sheet", hedda)
    otto.do("find-treasure", gp=30, **{"item0-name": "Crown"})
    page.check()
    assert re.search("30 gp.*Crown", element(page.shown["main"], "party-stash"), re.S)
    otto.do("pass-item", Item.objects.get(), to=nettle.pk)
    page.check()
    assert "Crown" not in page.shown["main"]


def test_a_companions_gear_costs_a_sheet_no_request(pia, otto, hedda, nettle):
    otto.do("add-item", nettle, name="20 arrows")
    page = Page(pia, "sheet", hedda)
    otto.edit(Item.objects.get(), "quantity", "-1")
    assert not page.check()


def test_a_long_stash_is_cut_short_with_a_link_to_the_rest(pia, hedda):
    pia.do("find-treasure", **{f"item{n}-name": f"Gem {n}" for n in range(11)})
    stash = part(pia, hedda, "party-stash")
    assert (stash.count('id="item-'), "and 3 more things" in stash) == (8, True)


def test_every_prepared_spell_is_in_reach_in_a_fight(gm, pia):
    mage = CharacterFactory(owner=pia.member, classes=[{"class": "magic-user", "level": 9}])
    for name in ("sleep", "sleep", "shield", "light", "web", "fly", "fire-ball"):
        pia.do("prepare", mage, name=name, tradition="arcane")
    add_foe(gm, "Wolf", "2")
    gm.do("to-blows")
    assert part(pia, mage, "in-fight").count('id="wield-spell-') == 6


def test_every_weapon_is_in_reach_in_a_fight_for_no_more_queries(gm, pia, hedda):
    add_foe(gm, "Wolf", "2")
    gm.do("to-blows")
    pia.do("add-item", hedda, name="20 arrows")
    counts = []
    for bows in (1, 6):
        for n in range(bows):
            pia.do("add-item", hedda, name=f"Bow of {bows}{n}", is_weapon="on")
        with CaptureQueriesContext(connection) as made:
            at_hand = part(pia, hedda, "in-fight")
        counts.append(len(made))
    assert at_hand.count("· 20") == 7
    assert counts[1] <= counts[0]


@pytest.mark.parametrize("whose", ["dead", "another player’s", "nonsense"])
def test_me_ignores_a_last_sheet_that_is_not_a_living_one_of_their_own(pia, hedda, nettle, whose):
    dead = CharacterFactory(owner=pia.member, fate="dead")
    pia.client.cookies["sheet"] = {"dead": dead.pk, "another player’s": nettle.pk}.get(whose, "x")
    assert pia.get("my-sheet").url == hedda.get_absolute_url()


def test_a_companion_is_offered_no_switch_that_they_could_not_tap(pia, otto, hedda):
    CharacterFactory.create_batch(2, owner=pia.member, is_ally=True)
    assert ['id="switch"' in each.get("sheet", hedda).text for each in (pia, otto)] == [True, False]
