"""The adventure that comes with Scarbook."""

import re

import pytest
from django.urls import reverse

from rules.treasure import COPPER_IN, GOLD
from scarbook.adventures.marks import Book
from scarbook.adventures.models import Adventure
from scarbook.expedition.models import Wandering
from tests.seats import Seat, text

TITLES = {"en": "The Drowned Abbey", "it": "L’abbazia sommersa"}
FOES = {
    "3": [("3", 1)],
    "4": [("3", 1)],
    "5": [("2", 1)],
    "6": [("1", 2)],
    "9": [("1", 4), ("3", 1)],
    "10": [("1", 6)],
}
GOLD_IN = {"1": 200, "3": 150, "4": 250, "5": 300, "6": 160, "8": 1500, "9": 500, "10": 400}
HARM = {
    "2": [("petrify", 3.5, "")],
    "3": [("smash", 2, "")],
    "7": [("blast", 0, "blinded")],
    "10": [("spells", 0, "asleep")],
}
WAYS_ON = "1>2 2>3 3>4,5,6,9 4>3,6 5>3,7 6>3,4,7 7>6,8,9 8>7 9>3,4,6,7,10 10>9"


def worth(loot):
    coins = sum(int(amount) * COPPER_IN[coin] for coin, amount in loot.coins) // GOLD
    return coins + sum(int(count or 1) * int(gp or 0) for _name, count, gp in loot.valuables)


@pytest.mark.parametrize("language", TITLES)
def test_all_of_it_is_read_right_in_the_gms_language(gm, language):
    gm.client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    gm.do("add-starter")
    adventure = Adventure.objects.get()
    assert adventure.title == TITLES[language]
    book = Book(gm.campaign.pk, adventure.pk)
    keys = {room.pk: room.number for room in book.rooms if room.number}
    marks = {room.number: book.marks(room.text, room) for room in book.rooms if room.number}

    def found(kind, read):
        every = {key: [read(e) for e in each if e.kind == kind] for key, each in marks.items()}
        return {key: each for key, each in every.items() if each}

    assert found("foes", lambda e: (e.mention.count, e.mention.hit_dice)) == FOES
    assert {key: sum(each) for key, each in found("loot", worth).items()} == GOLD_IN
    assert found("harm", lambda e: (e.save, e.damage, e.condition)) == HARM
    doors = found("door", lambda e: keys[e.room]).items()
    assert " ".join(f"{key}>{','.join(sorted(to, key=int))}" for key, to in doors) == WAYS_ON
    rumours, wanderers = book.tables
    assert found("table", lambda e: e.table) == {"1": [rumours], "7": [wanderers]}
    assert [(each.die, len(each.rows)) for each in book.tables] == [("1d6", 6)] * 2
    met = [(e.count, e.hit_dice) for row in wanderers.rows for e in book.foes(row["text"])]
    assert met == [("1d2", 1), ("1d3", 1), ("1d3", 0.5)]
    gm.do("enter-room", next(iter(keys)))
    assert Wandering.of(gm.campaign).table == wanderers


@pytest.mark.parametrize("ticked", [True, False])
def test_a_new_campaign_has_it_only_if_asked_and_only_once(gm, ticked):
    home = reverse("home")
    once = re.search(r'name="once" value="([^"]+)"', gm.client.get(home).text)[1]
    form = {"name": "Fridays", "once": once} | ({"starter": "on"} if ticked else {})
    for _ in range(2):
        party = gm.client.post(home, form, follow=True)
    assert ("1. The ferry house" in text(party)) == ticked
    assert Adventure.objects.count() == ticked
    if ticked:
        there = Seat(gm.member.person.memberships.get(campaign__name="Fridays"))
        there.undo()
        assert "ferry house" not in there.read("party")


def test_an_empty_shelf_offers_it_as_a_secret_move_that_counts_once(gm, pia):
    assert gm.url("add-starter") in gm.get("adventures").text
    gm.do("add-starter", saw_adventures=0)
    assert "nothing was done" in gm.refusal("add-starter", saw_adventures=0)
    assert gm.url("add-starter") not in gm.get("adventures").text
    assert "Abbey" in gm.read("log")
    assert "Abbey" not in pia.read("log") + pia.read("party")
    gm.undo()
    assert gm.url("add-starter") in gm.get("adventures").text
