"""A move changes what it was asked to, and nothing beside."""

import pytest

from tests.seats import fresh


@pytest.mark.parametrize("wares", [["plate-mail", "leather"], ["leather", "plate-mail"]])
def test_a_suit_that_is_bought_never_replaces_a_better_one(pia, hedda, wares):
    for ware in wares:
        pia.do("buy", hedda, wares=ware, unpaid="on")
    assert dict(hedda.protections.values_list("weight", "worn")) == {"heavy": True, "light": False}


@pytest.mark.parametrize(
    ("weapon", "tapped", "spent"),
    [
        ("Dagger", True, "Dagger"),
        ("Dagger", False, "Dagger"),
        ("Ascia", True, "Ascia"),
        ("Short bow", True, "Arrows"),
        ("Short bow", False, "Arrows"),
        ("Heartseeker", True, "Arrows"),
    ],
)
def test_what_is_thrown_is_what_may_be_lost(pia, hedda, weapon, tapped, spent):
    pia.do("add-item", hedda, name="Arrows (20)")
    pia.do("add-item", hedda, name=weapon, is_weapon="on")
    held = hedda.items.get(name=weapon)
    pia.edit(held, "action", "shoot")
    tray = pia.get("attempt", hedda, action="shoot", **{"with": held.pk if tapped else ""})
    assert f'value="{hedda.items.get(name=spent).pk}" selected' in tray.text


def test_stress_waits_while_a_character_is_an_ally(gm, pia, hedda):
    pia.do("mark-stress", hedda)
    pia.do("promote", hedda, to="ally")
    gm.do("new-day", party="stress", **{f"for-{hedda.pk}": "stress"})
    pia.do("promote", hedda)
    assert fresh(hedda).stress == 1
