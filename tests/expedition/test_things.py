import pytest
from django.utils import translation

from campaigns.ledger.models import Earning
from rules.bx import kits
from rules.bx.classes import CLASSES
from rules.supplies import supply
from rules.words.labels import label
from sheets.models import Item
from tests.expedition.test_turns import carry
from tests.factories import CharacterFactory
from tests.fights import add_foe
from tests.seats import contents, fresh, text


@pytest.mark.parametrize("language", ["en", "it"])
def test_the_shops_own_gear_is_known(language):
    with translation.override(language):
        found = {key: kind for key in kits.BY_KEY if (kind := supply(label(key, "ware")))}
    expected = {"torches": "torch", "lantern": "lantern", "oil": "oil"}
    assert found == expected | dict.fromkeys(["fresh-rations", "iron-rations"], "ration")


def test_a_healing_potion_asks_for_the_wound(pia, hedda):
    pia.do("add-wound", hedda, severity="serious")
    potion = carry(pia, hedda, "Pozione di guarigione")
    assert "Whose wound?" in text(pia.post("use-item", potion))
    assert fresh(potion).quantity == 1
    pia.do("use-item", potion, aimed="", wound=hedda.wounds.get().pk)
    assert (fresh(potion).quantity, hedda.wounds.get().severity) == (0, "minor")
    assert "no use left" in pia.refusal("use-item", potion, aimed="")


def test_a_scroll_casts_its_spell(pia, hedda):
    scroll = carry(pia, hedda, "Scroll of protection from evil")
    pia.do("use-item", scroll, aimed="", lasts="on")
    assert (hedda.conditions.get().name, hedda.spells.count()) == ("protection-from-evil", 0)


def test_a_wand_loses_a_charge_and_its_targets_save(gm, pia, hedda):
    wand, wolves = carry(pia, hedda, "Wand of fireballs"), add_foe(gm, "2 wolves", "1")
    pia.edit(wand, "charges", "1")
    pia.do("use-item", wand, aimed="", covers=wolves.key, dice=[1, 20])
    assert [each.is_down for each in wolves.figures.all()] == [True, False]
    assert (fresh(wand).charges, fresh(wand).quantity) == (0, 1)
    assert "no use left" in pia.refusal("use-item", wand, aimed="")


def test_the_truth_follows_an_item_and_earns_its_xp_when_revealed(gm, pia, hedda):
    gm.do("find-treasure", **{"item0-name": "Red stone", "item0-quantity": 3, "item0-worth": 1})
    stones = Item.objects.get()
    gm.edit(stones, "true_name", "Ruby")
    gm.edit(stones, "true_worth", "500")
    assert pia.post("edit-item", stones, "true_name", value="Glass").status_code == 404
    for _ in range(2):
        pia.do("pass-item", stones, to=hedda.pk, quantity=1)
    pia.do("sell-item", stones)
    assert "Red stone: Ruby 500 gp" in gm.read("log")
    held = hedda.items.get()
    assert (held.quantity, held.true_name, Earning.objects.get().xp) == (2, "Ruby", 3)
    before = contents()
    gm.do("reveal-item", held)
    assert "Ruby 500 gp" in pia.read("sheet", hedda)
    assert Earning.objects.get().xp == 1001
    gm.undo()
    assert contents() == before


def test_look_alikes_with_different_truths_do_not_stack(gm, pia, otto, hedda, nettle):
    gm.edit(poison := carry(pia, hedda, "Potion"), "true_name", "Poison")
    carry(otto, nettle, "Potion")
    pia.do("pass-item", poison, to=nettle.pk)
    assert [each.true_name for each in nettle.items.all()] == ["Poison", ""]


def test_the_gm_reveals_a_potion_from_its_card(gm, pia, hedda):
    gm.edit(potion := carry(pia, hedda, "Murky potion"), "true_name", "Potion of healing")
    card = text(pia.do("use-item", potion))
    assert ("It heals…" in card, "Reveal" in card, "healing" in card) == (True, False, False)
    assert "Reveal" in gm.read("card", gm.latest.number)


def test_every_class_has_a_kit_for_the_least_gold_and_may_use_all_its_kits():
    for calling in CLASSES.values():
        assert kits.offered(calling, 30)
        for gold in range(30, 181, 10):
            assert not any(kits.barred([calling], e.basket) for e in kits.offered(calling, gold))


def test_a_kit_fits_the_purse_and_a_magic_user_is_warned_of_plate(pia, hedda):
    shop = text(pia.do("starting-gold", hedda, dice=[2, 3, 3]))
    assert ("Pay 76 gp" in shop, "Pay 96 gp" in shop) == (True, False)
    pia.do("buy", hedda, kit="fighter-3")
    assert (fresh(hedda).gp, hedda.armour.weight, hedda.items.count()) == (4, "medium", 8)
    mage = CharacterFactory(owner=pia.member, classes=[{"class": "magic-user", "level": 1}])
    assert "not for this class" in pia.read("shop", mage, wares="plate-mail")
    assert "not for this class" not in pia.read("shop", hedda, wares="plate-mail")
