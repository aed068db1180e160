import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sheets.models import Character, Item, Stash
from tests.factories import CharacterFactory
from tests.seats import contents, fresh

PEARLS = {"item0-name": "Pearls", "item0-quantity": 3, "item0-worth": 50}


def held(character):
    return {item.name: item.quantity for item in Item.objects.filter(character=character)}


def test_a_find_fills_the_stash_for_everyone(pia, otto):
    pia.do("find-treasure", gp=100, sp=15, words="in the well", **PEARLS)
    assert pia.latest.in_play
    assert pia.latest.facts == {
        "coins": {"gp": 100, "sp": 15},
        "items": [{"name": "Pearls", "quantity": 3, "worth": 50}],
        "value": 251.5,
        "words": "in the well",
    }
    page = otto.read("stash", since=0)
    assert "The stash is worth 251.50 gp" in page
    assert "Pearls ×3 (worth 50 gp each)" in page
    assert "Award XP" not in page


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({}, "Type some coins"),
        ({"gp": "-3"}, "gp: Enter a whole number"),
        ({"gp": 5, "item3-worth": 10}, "Give it a name"),
        ({"item0-name": "x" * 81}, "at most 80"),
        ({"cp": 999_999_999}, "more than 999999999"),
    ],
)
def test_a_bad_find_is_refused(pia, typed, cause):
    pia.do("find-treasure", cp=1)
    assert cause in pia.refusal("find-treasure", **typed)


def test_a_stack_is_split_and_joined(pia, hedda):
    pia.do("find-treasure", **PEARLS)
    pearls = Item.objects.get()
    assert "more than the 3" in pia.refusal("pass-item", pearls, to=hedda.pk, quantity=4)
    assert "already there" in pia.refusal("pass-item", pearls, to="stash")
    pia.do("pass-item", pearls, to=hedda.pk, quantity=2)
    assert (held(None), held(hedda)) == ({"Pearls": 1}, {"Pearls": 2})
    assert "Hedda takes Pearls ×2 from the stash" in pia.read("log")
    pia.do("pass-item", pearls, to=hedda.pk)
    assert (held(None), held(hedda)) == ({}, {"Pearls": 3})
    assert hedda.items.get().worth == 50


def test_a_gift_shows_on_both_sheets_and_only_its_giver_takes_it_back(pia, otto, hedda, nettle):
    pia.do("add-item", hedda, name="2 <b>ropes")
    rope, before = hedda.items.get(), pia.latest.number
    assert otto.post("pass-item", rope, to=nettle.pk).status_code == 403
    pia.do("pass-item", rope, to=nettle.pk)
    for seat, character in ((pia, hedda), (otto, nettle)):
        page = seat.get("sheet", character, since=before).text
        assert 'id="main"' in page
        assert "<b>ropes" not in page
    pia.undo()
    assert fresh(rope).character == hedda


def test_coins_change_hands(pia, otto, hedda, nettle):
    pia.do("find-treasure", gp=10)
    pia.do("take-coins", to=hedda.pk, gp=7)
    pia.do("give-coins", hedda, to=nettle.pk, gp=2)
    pia.do("give-coins", hedda, to="stash", gp=1)
    assert "the 4 gp there is" in pia.refusal("give-coins", hedda, to=nettle.pk, gp=5)
    assert otto.post("give-coins", hedda, to=nettle.pk, gp=1).status_code == 403
    assert (Stash.objects.get().gp, fresh(hedda).gp, fresh(nettle).gp) == (4, 4, 2)
    assert "Hedda gives 2 gp to Nettle" in otto.read("log")


def test_odd_coins_stay_in_the_stash(pia, hedda, nettle):
    pia.do("find-treasure", gp=11, pp=1)
    assert "Each gets 5 gp Stays in the stash 1 pp, 1 gp" in pia.read("share-tray")
    pia.do("split-coins", characters=[hedda.pk, nettle.pk])
    assert (Stash.objects.get().gp, fresh(hedda).gp, fresh(nettle).gp) == (1, 5, 5)
    assert "too few coins" in pia.refusal("split-coins", characters=[hedda.pk, nettle.pk])


def test_passing_things_round_neither_makes_nor_loses_any(gm, hedda, nettle):
    gm.do("find-treasure", gp=9, **PEARLS)
    start, places = contents(), ["stash", hedda.pk, nettle.pk]

    @settings(max_examples=12)
    @given(st.lists(st.tuples(*[st.integers(0, 2)] * 2, st.integers(1, 4)), max_size=5))
    def play(steps):
        made = []
        for source, target, number in steps:
            items = list(Item.objects.all())
            giver = ("give-coins", places[source]) if source else ("take-coins",)
            for route in (giver, ("pass-item", items[source % len(items)])):
                answer = gm.post(*route, to=places[target], gp=number, quantity=number)
                assert answer.status_code in (204, 422)
                made += [gm.latest] * (answer.status_code == 204)
            assert sum(item.quantity for item in Item.objects.all()) == 3
            assert sum(purse.gp for purse in [Stash.objects.get(), *Character.objects.all()]) == 9
        for entry in reversed(made):
            gm.undo(entry)
        assert contents() == start

    play()


def test_valuables_are_sold_for_their_holder_and_earn_nothing_more(gm, pia, hedda):
    pia.do("find-treasure", **PEARLS)
    pearls = Item.objects.get()
    assert "more than the 3" in pia.refusal("sell-item", pearls, quantity=4)
    pia.do("sell-item", pearls, quantity=1)
    assert (Stash.objects.get().gp, held(None)) == (50, {"Pearls": 2})
    pia.do("pass-item", pearls, to=hedda.pk)
    before = contents()
    pia.do("sell-item", pearls)
    assert (fresh(hedda).gp, held(hedda)) == (100, {})
    page = gm.read("stash")
    assert "The party sells Pearls for 50 gp" in page
    assert "Hedda sells Pearls ×2 for 100 gp" in page
    assert "150 XP earned" in page
    pia.undo()
    assert contents() == before
    pia.edit(pearls, "worth", 0)
    assert "what it is worth" in pia.refusal("sell-item", pearls)


@pytest.mark.parametrize("typed", ["2,000", "2.000", "2\u202f000"])
def test_thousands_can_be_typed_as_pages_write_them(pia, hedda, typed):
    pia.do("find-treasure", gp=typed, **PEARLS)
    pia.edit(hedda, "xp", f"+{typed}")
    pia.edit(Item.objects.get(), "worth", typed)
    assert Stash.objects.get().gp == fresh(hedda).xp == Item.objects.get().worth == 2000
    assert "whole number" in pia.refusal("find-treasure", gp="2,50")


@pytest.mark.parametrize(
    ("choice", "amounts", "told"),
    [
        ({}, (400, 200, 2), "Hedda, Nettle Half a share for Wat: 200 gp"),
        ({"whole_shares": "on"}, (334, 334, 0), "334 gp each Hedda, Nettle, Wat"),
    ],
)
def test_an_ally_gets_half_a_share_or_a_whole_one(pia, hedda, nettle, choice, amounts, told):
    wat = CharacterFactory(owner=pia.member, name="Wat", is_ally=True)
    pia.do("find-treasure", gp=1002)
    assert "whole share" not in pia.read("share-tray")
    ticks = {"characters": [hedda.pk, nettle.pk, wat.pk], **choice}
    assert f"{amounts[1]} gp Stays in the stash" in pia.read("share-tray", chosen="on", **ticks)
    pia.do("split-coins", **ticks)
    assert (fresh(hedda).gp, fresh(wat).gp, Stash.objects.get().gp) == amounts
    assert told in pia.read("log")


def test_nobody_ticked_leaves_the_coins_alone(pia, hedda):
    pia.do("find-treasure", gp=10)
    assert "Each gets – Stays in the stash 10 gp" in pia.read("share-tray", chosen="on")


def test_the_valuables_are_sold_at_once_for_what_was_offered(pia, otto, hedda):
    pia.do("find-treasure", **PEARLS, **{"item1-name": "Potion"})
    assert "Sell all" not in pia.read("stash")
    otto.do("find-treasure", **{"item0-name": "Crown", "item0-worth": 1000})
    assert "Sell all valuables for 1,150 gp" in pia.read("stash")
    assert "has changed" in pia.refusal("sell-valuables", offered=150)
    before = contents()
    pia.do("sell-valuables", offered=1150)
    assert (Stash.objects.get().gp, held(None)) == (1150, {"Potion": 1})
    assert "sells its valuables for 1,150 gp Pearls ×3 · Crown" in otto.read("log")
    pia.undo()
    assert contents() == before


def test_a_found_weapon_is_ready_to_use(pia, hedda):
    weapons = ["Sword +1", "Elven long bow", "Mace of disruption", "Spada corta +2"]
    others = ["Scroll of magic sword", "Crossbow bolts", "Silver bowl", "Frecce per arco"]
    pia.do("find-treasure", **{f"item{n}-name": name for n, name in enumerate(weapons + others)})
    assert {item.name for item in Item.objects.filter(is_weapon=True)} == set(weapons)
    assert "Attack with" not in pia.get("stash").text
    pia.do("pass-item", Item.objects.get(name="Sword +1"), to=hedda.pk)
    assert "Attack with Sword +1" in pia.get("sheet", hedda).text
