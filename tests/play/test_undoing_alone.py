"""Play is a stack for each subject, but what merely happens near it stays out of the stack."""

import pytest

from tests.fights import add_foe


def is_undone_alone(seat, entry):
    return "Scarbook-Moved" in seat.post("undo", entry)


def fight(gm, pia, hedda, **roll):
    ogre = add_foe(gm, "Ogre", "8")
    for _ in range(2):
        pia.do("roll", hedda, dice=[1, 20], **{"action": "smash", "against": ogre.key, **roll})
        gm.do("next-round")


@pytest.fixture
def torch(pia, hedda):
    pia.do("add-item", hedda, name="3 torches")
    pia.do("light", hedda.items.get())


@pytest.mark.parametrize(("field", "value"), [("quantity", "+20"), ("true_name", "Elf arrows")])
def test_an_edit_of_a_quiver_that_lost_no_arrow(gm, pia, hedda, field, value):
    pia.do("add-item", hedda, name="20 arrows")
    gm.edit(arrows := hedda.items.get(), field, value)
    edit = gm.latest
    fight(gm, pia, hedda, action="shoot", ammunition=arrows.pk)
    assert is_undone_alone(gm, edit)


def test_a_stray_turn_that_burnt_a_torch(gm, pia, hedda, torch):
    gm.do("next-turn", dice=[6])
    turn = gm.latest
    fight(gm, pia, hedda)
    assert is_undone_alone(gm, turn)


@pytest.mark.parametrize("then", ["next-turn", "next-round", "call"])
def test_a_players_roll_after_the_gm_has_gone_on(gm, pia, hedda, torch, then):
    ogre = add_foe(gm, "Ogre", "8")
    if then == "next-round":
        pia.do("add-condition", hedda, usual="blessed", left=6, unit="rounds")
    pia.do("roll", hedda, dice=[20, 1], action="smash", against=ogre.key)
    roll = pia.latest
    gm.do(then, **{"next-turn": {"dice": [6]}, "call": {"everyone": 1}}.get(then, {}))
    assert is_undone_alone(pia, roll)
