"""A GM's five places and a player's, and the bar that every page has."""

import re

import pytest
from django.urls import resolve

from scarbook.demo import play_demo
from scarbook.expedition.models import Wanderer
from sheets.models import Item
from tests.adventures.shelved import shelved
from tests.factories import CharacterFactory
from tests.following import Page, element
from tests.seats import Seat


def words(html):
    return " ".join(re.sub(r"<[^>]+>", " ", html).split())


def part(response, id):
    return words(element(response.text, id))


def pages_of(seat):
    """Yield one page of each route that has the bar, found by following links."""
    campaign = seat.member.campaign.get_absolute_url()
    links, met = [campaign], set()
    for link in links:
        route = resolve(link).url_name
        if route not in met and "export" not in route:
            met.add(route)
            page = seat.client.get(link, follow=True)
            if page["Content-Type"].startswith("text/html") and 'id="bar"' in page.text:
                links += re.findall(rf'href="({campaign}[^"?#]*)', page.text)
                yield route, page


def test_a_gm_has_five_places(gm):
    assert part(gm.get("party"), "tabs") == "Play Prep World Treasure Journal"


def test_a_player_has_five_places(pia):
    assert part(pia.get("party"), "tabs") == "Me Pack Party Journal Rules"


@pytest.mark.parametrize("is_gm", [True, False])
def test_every_page_is_in_exactly_one_place(db, is_gm):
    seat = Seat(play_demo().members.filter(is_gm=is_gm).first())
    marked = {
        route: element(page.text, "bar").count('aria-current="page"')
        for route, page in pages_of(seat)
    }
    assert len(marked) > 12
    assert marked == dict.fromkeys(marked, 1)


def test_every_page_has_the_place_the_clock_and_dice(db):
    gm = Seat(play_demo().members.get(is_gm=True))
    assert {part(page, "clock") for _, page in pages_of(gm)} == {
        "9. The nave Day 2 · Turn 2 Foes ↓ Next turn New day Dice"
    }


@pytest.mark.parametrize("route", ["party", "stash", "notes", "sessions"])
def test_the_bar_follows_the_party_and_the_clock(gm, route):
    *_, ossuary = shelved(gm)
    page = Page(gm, route)
    gm.do("enter-room", ossuary)
    gm.do("next-turn", dice=[6])
    page.check()
    assert words(page.shown["clock"]).startswith("9. Ossuary Day 1 · Turn 1")


def test_a_players_bar_does_not_name_the_room(gm, pia):
    *_, ossuary = shelved(gm)
    gm.do("enter-room", ossuary)
    assert part(pia.get("party"), "clock") == "The Sunken Keep Day 1 Dice"


def test_the_address_of_the_adventure_leads_to_the_room_on_play(gm):
    shelved(gm)
    assert gm.get("adventure")["Location"] == f"{gm.url('party')}#room"


def test_a_gms_party_row_names_the_weapons_at_hand_and_the_spells_left(gm, pia):
    elf = CharacterFactory(owner=pia.member, classes=[{"class": "elf", "level": 4}])
    for name in ("Mace", "Sling", "Rope"):
        pia.do("add-item", elf, name=name)
    for item in Item.objects.exclude(name="Rope"):
        pia.edit(item, "is_weapon", "on")
    for name in ("shield", "shield", "web"):
        pia.do("prepare", elf, tradition="arcane", name=name)
    page = Page(gm, "party")
    assert "Mace, Sling · Shield ×2, Web" in words(page.shown["main"])
    pia.edit(Item.objects.get(name="Sling"), "quantity", "0")
    pia.do("cast", elf.spells.filter(name="shield", in_book=False).first())
    page.check()
    assert "Mace · Shield, Web" in words(page.shown["main"])


def test_plays_tab_tells_a_gm_alone_of_a_wandering_monster(gm, pia):
    pages = Page(gm, "notes"), Page(pia, "notes")
    gm.do("next-turn", turns=2, dice=[1])
    for page in pages:
        page.check()
    assert ["Wanderer" in page.shown["tabs"] for page in pages] == [True, False]
    gm.do("let-wanderer-go", Wanderer.objects.get())
    pages[0].check()
    assert "Wanderer" not in pages[0].shown["tabs"]
