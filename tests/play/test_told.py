"""Stakes that the GM set for an open tray: what they outlast, and what ends them."""

import pytest

from campaigns.journal.models import GameSession
from tests.adventures.shelved import shelved
from tests.fights import add_foe, fields_of, tell

SMASH = {"action": "smash"}
CLIMB = {"action": "climb", "against": "nature"}
TOLD = "Extra effect"


@pytest.fixture
def troll(gm, pia, hedda):
    add_foe(gm, "Orc", "1")
    troll = add_foe(gm, "Troll", "3", count="2")
    tell(pia, hedda, SMASH | {"against": troll.key}, effect="extra")
    return troll


def test_the_tray_opens_again_on_the_same_foe_and_stakes(pia, hedda, troll):
    assert "The GM says so." in pia.read("attempt", hedda, **SMASH)
    pia.do("roll", hedda, dice=[1, 20], **fields_of(pia.get("attempt", hedda, **SMASH)))
    assert troll.figures.first().taken == 2


def test_they_are_not_for_another_action_target_or_character(gm, pia, hedda, nettle, troll):
    gm.do("hand-over", nettle, member=pia.member.pk)
    assert TOLD not in pia.read("attempt", hedda, action="skirmish", against=troll.key)
    assert TOLD not in pia.read("attempt", hedda, **SMASH, against="nature")
    assert TOLD not in pia.read("attempt", nettle, **SMASH, against=troll.key)


def test_they_outlast_the_roll_of_another_at_the_same_foe(pia, otto, hedda, nettle, troll):
    otto.do("roll", nettle, **SMASH, against=troll.key, dice=[1, 20])
    assert TOLD in pia.read("attempt", hedda, **SMASH)


def test_the_roll_uses_them_up_and_its_undo_gives_them_back(pia, hedda, troll):
    pia.do("roll", hedda, dice=[1, 20], **fields_of(pia.get("attempt", hedda, **SMASH)))
    assert TOLD not in pia.read("attempt", hedda, **SMASH, against=troll.key)
    pia.undo()
    assert TOLD in pia.read("attempt", hedda, **SMASH, against=troll.key)


@pytest.mark.parametrize("move", ["next-turn", "new-day", "end-fight", "enter-room", "end-session"])
def test_they_lapse_when_the_party_moves_on(gm, pia, hedda, troll, move):
    rows = {"enter-room": shelved(gm)[:1], "end-session": GameSession.objects.all()}
    tell(pia, hedda, CLIMB, effect="extra")
    assert TOLD in pia.read("attempt", hedda, **CLIMB)
    gm.do(move, *rows.get(move, ()))
    assert TOLD not in pia.read("attempt", hedda, **CLIMB)


def test_they_outlast_a_round_in_which_the_character_did_not_act(gm, pia, hedda, troll):
    gm.do("next-round")
    assert TOLD in pia.read("attempt", hedda, **SMASH)


def test_a_later_call_takes_their_place(gm, pia, hedda, troll):
    gm.do("call", characters=hedda.pk, effect="partial")
    assert "Partial effect" in pia.read("attempt", hedda, **SMASH, against=troll.key)


def test_stakes_for_a_roll_at_no_foe_open_on_none_in_a_fight(pia, hedda, troll):
    tell(pia, hedda, SMASH | {"against": "nature"}, danger="grave")
    tray = fields_of(pia.get("attempt", hedda, **SMASH))
    assert (tray["against"], tray["shown_danger"]) == (["nature"], ["grave"])


def test_words_with_a_foe_open_on_that_foe_and_with_no_weapon(pia, hedda, troll):
    pia.do("add-item", hedda, name="Axe", is_weapon="on")
    tell(pia, hedda, {"action": "threaten", "against": troll.key}, danger="grave")
    tray = fields_of(pia.get("attempt", hedda, action="threaten"))
    assert (tray["against"], tray["shown_danger"]) == ([troll.key], ["grave"])
    assert "weapon" not in tray


def test_a_damaged_cookie_sets_nothing(pia, hedda):
    tell(pia, hedda, SMASH, effect="colossal", danger=":|-|--:")
    assert "Normal effect" in pia.read("attempt", hedda, **SMASH)
