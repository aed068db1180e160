from sheets.models import Item, Stash
from tests.fights import add_foe
from tests.seats import fresh


def test_a_find_takes_dice_as_a_module_prints_them(gm, campaign):
    gems = {"item0-name": "Gem", "item0-quantity": "1d4", "item0-worth": "(1d4+1)x10 mo"}
    gm.do("find-treasure", gp="2d6 x 100gp", sp="1d4 × 1,000", **gems, dice=[3, 4, 2, 1, 3])
    stash, gem = Stash.of(campaign), Item.objects.get(name="Gem")
    assert (stash.gp, stash.sp, gem.quantity, gem.worth) == (700, 3000, 2, 20)


def test_dice_in_another_coin_are_refused(gm):
    assert "whole number" in gm.refusal("find-treasure", gp="2d6 x 100sp")


def test_fields_that_save_in_place_take_dice(gm, pia, hedda):
    pia.edit(hedda, "gp", "3d6x10", dice=[1, 2, 3])
    pia.edit(hedda, "gp", "-1d4", dice=[4])
    assert fresh(hedda).gp == 56
    rats = add_foe(gm, "Rats")
    gm.edit(rats, "count", "2d4", dice=[1, 2])
    assert rats.figures.count() == 3
