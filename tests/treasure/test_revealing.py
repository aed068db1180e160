"""Reveal tells an item's true name and worth, for its whole stack, and never the GM's note."""

import json

import pytest

from campaigns.journal.models import GameSession
from campaigns.ledger.models import Earning
from sheets.models import Item
from tests.archive.files import every_page, exported, imported
from tests.expedition.test_turns import carry
from tests.seats import contents, fresh

NOTE = "Xyzzy wants it back"


def find(gm, name="Red stone", quantity=1, **truth):
    gm.do("find-treasure", **{"item0-name": name, "item0-quantity": quantity, "item0-worth": 1})
    item = Item.objects.latest("pk")
    for field, value in ({"true_name": "Ruby", "true_worth": 500} | truth).items():
        gm.edit(item, field, value)
    return item


def hand(seat, item, to, quantity=1):
    seat.do("pass-item", item, to=to.pk if to else "stash", quantity=quantity)
    return Item.objects.filter(character=to).latest("pk")


def lines(campaign):
    items = Item.objects.filter(campaign=campaign)
    return sorted(items.values_list("name", "worth", "quantity"))


def all_seen_by(seat):
    pages = [page for _route, page in every_page(seat, most=3)]
    found = seat.read("search", q="wants") + seat.get("log-csv").getvalue().decode()
    return " ".join([*pages, found, json.dumps(exported(seat))])


@pytest.fixture
def stones(gm):
    gm.do("start-session")
    return find(gm, quantity=5, gm_note=NOTE)


def test_players_never_get_the_note(gm, pia, hedda, stones):
    gm.do("reveal-item", hand(pia, stones, hedda))
    for _ in range(2):
        gm.undo()
    seen = all_seen_by(pia)
    assert "Ruby" in seen
    assert "Xyzzy" not in seen
    assert "Red stone turns out to be Ruby" in pia.read("session", GameSession.objects.get())


def test_the_gm_keeps_the_note(gm, stones):
    gm.do("reveal-item", stones)
    assert NOTE in gm.get("item", stones).text


def test_a_note_alone_is_nothing_to_reveal(gm, pia, hedda):
    gm.edit(potion := carry(pia, hedda, "Murky potion"), "gm_note", NOTE)
    assert "no true name or worth" in gm.refusal("reveal-item", potion)
    pia.do("use-item", potion)
    assert "Reveal" not in gm.read("card", gm.latest.number)


def test_the_whole_stack_is_revealed_wherever_it_has_gone(gm, pia, otto, hedda, nettle, stones):
    hers, his = hand(pia, stones, hedda, 2), hand(otto, stones, nettle)
    pia.do("sell-item", hers, quantity=1)
    otto.edit(his, "name", "My lucky stone")
    otto.edit(his, "left_at", "the inn")
    before = contents()
    gm.do("reveal-item", hers)
    assert lines(gm.campaign) == [("Ruby", 500, 1), ("Ruby", 500, 1), ("Ruby", 500, 2)]
    assert Earning.objects.get().xp == 4 * 500 + 1
    assert pia.read("log").count("The truth about") == 1
    gm.undo()
    assert contents() == before


def test_the_stack_is_revealed_from_a_part_that_was_renamed(gm, pia, hedda, stones):
    pia.edit(hers := hand(pia, stones, hedda), "name", "Pebble")
    gm.do("reveal-item", hers)
    assert fresh(stones).name == "Ruby"


def test_the_stack_is_revealed_from_a_part_that_is_used_up(gm, pia, hedda, stones):
    pia.do("use-item", hers := hand(pia, stones, hedda))
    gm.do("reveal-item", hers)
    assert fresh(stones).name == "Ruby"


def test_two_finds_that_were_stacked_together_are_one_stack(gm, pia, hedda, nettle, stones):
    hand(pia, stones, nettle)
    hers = hand(pia, stones, hedda, 4)
    hand(pia, find(gm, quantity=2, gm_note=NOTE), hedda)
    assert fresh(hers).quantity == 5
    gm.do("reveal-item", nettle.items.get())
    assert {name for name, *_ in lines(gm.campaign)} == {"Ruby"}


def test_an_imported_stack_is_still_one(gm, pia, hedda, stones):
    pia.edit(hand(pia, stones, hedda), "name", "Pebble")
    there = imported(gm, exported(gm))
    there.do("reveal-item", Item.objects.filter(campaign=there.campaign).first())
    assert lines(there.campaign) == [("Ruby", 500, 1), ("Ruby", 500, 4)]
    assert fresh(stones).name == "Red stone"


def test_parts_that_an_earlier_release_split_are_one_stack(gm, pia, hedda, stones):
    hers = hand(pia, stones, hedda)
    Item.objects.update(stack_origin=None)
    gm.do("reveal-item", hers)
    assert fresh(stones).name == "Ruby"


@pytest.mark.parametrize("name", ["Red stone", "Dull stone"])
def test_another_find_with_the_same_truth_stays_a_secret(gm, stones, name):
    other = find(gm, name)
    gm.do("reveal-item", stones)
    assert fresh(other).name == name


def test_a_part_with_a_truth_of_its_own_stays_a_secret(gm, pia, hedda, stones):
    gm.edit(hers := hand(pia, stones, hedda), "true_name", "Glass")
    gm.do("reveal-item", stones)
    assert (fresh(hers).name, fresh(hers).true_name) == ("Red stone", "Glass")


def test_a_truth_written_after_the_sharing_covers_the_whole_find(gm, pia, hedda):
    stones = find(gm, quantity=5, true_name="", true_worth="")
    other = find(gm, "Dull stone", true_name="", true_worth="")
    hand(pia, stones, hedda, 2)
    gm.edit(stones, "true_name", "Ruby")
    gm.edit(stones, "true_worth", 500)
    before = contents()
    gm.do("reveal-item", stones)
    assert lines(gm.campaign) == [(other.name, 1, 1), ("Ruby", 500, 2), ("Ruby", 500, 3)]
    assert sum(each.xp for each in Earning.objects.all()) == 5 * 500 + 1
    gm.undo()
    assert contents() == before


def test_the_truth_about_one_torch_is_not_true_of_all(gm, pia, hedda, nettle):
    torches = carry(pia, hedda, "6 torches")
    gm.edit(his := hand(pia, torches, nettle), "true_name", "Wand")
    gm.do("reveal-item", his)
    assert (fresh(his).name, fresh(torches).name) == ("Wand", "torches")


def test_undoing_a_reveal_takes_along_a_part_that_was_split_off_since(gm, pia, hedda):
    gm.do("reveal-item", stones := find(gm, quantity=2, true_worth=""))
    reveal = gm.latest
    hand(pia, stones, hedda)
    gm.undo(reveal, through=gm.latest.number)
    assert lines(gm.campaign) == [("Red stone", 1, 2)]


def test_a_sale_is_not_undone_from_under_the_xp_of_a_reveal(gm, pia, stones):
    pia.do("sell-item", stones, quantity=1)
    sale = gm.latest
    gm.do("reveal-item", stones)
    gm.undo(sale, through=gm.latest.number)
    gm.do("reveal-item", stones)
    assert Earning.objects.get().xp == 5 * 500
