"""Talk, surprise and helplessness, as the rolls meet them."""

import pytest

from campaigns.journal.moves import moving
from foes.models import Blow, Meeting
from foes.moves import meetings
from scarbook.play.scene import Scene
from tests.fights import add_foe, fields_of
from tests.play.test_aiming import amend
from tests.play.test_conditions import cast, prepared
from tests.seats import contents, fresh, text

GOOD, BAD = [1, 20], [20, 1]


def roll(seat, character, action, dice=GOOD, **changed):
    tray = fields_of(seat.get("attempt", character, action=action, **changed))
    seat.do("roll", character, dice=dice, **tray)
    return seat.latest.facts


def is_fight(gm):
    gm.campaign.refresh_from_db()
    return Scene(gm.member).is_fight


def lay(gm, foe, words, figures=None):
    figures = [each.pk for each in figures or foe.figures.all()]
    gm.do("add-foe-condition", foe, figures=figures, words=words)


def surprise(gm, side):
    with moving(gm.member) as move:
        meetings.overrule(move, Meeting.objects.get(), "surprise", side)


@pytest.mark.parametrize("action", ["bargain", "threaten", "lore"])
def test_talk_meets_the_foes_score_and_begins_no_rounds(gm, pia, hedda, action):
    add_foe(gm, "3 orcs", "2")
    facts = roll(pia, hedda, action, BAD)
    assert (facts["foe"], facts["opposition"]["number"]) == ("Orcs", 12)
    assert hedda.consequences.get().harm == "story"
    assert not is_fight(gm)


@pytest.mark.parametrize(
    ("name", "begins"),
    [("sleep", True), ("charm-person", True), ("shield", False), ("light", False)],
)
def test_only_a_hostile_spell_begins_the_rounds(gm, pia, hedda, name, begins):
    pia.do("set-class", hedda, class_key="magic-user", level=1)
    add_foe(gm, "Orc", "1")
    cast(pia, prepared(pia, hedda, name))
    assert is_fight(gm) == begins


@pytest.mark.parametrize("by_hit_dice", [False, True])
def test_a_turning_begins_the_rounds_even_if_it_fails(gm, pia, hedda, by_hit_dice):
    pia.do("set-class", hedda, class_key="cleric", level=1)
    gm.edit(add_foe(gm, "Husk", "1"), "undead", "true")
    sent = {"undead": "1"} if by_hit_dice else fields_of(pia.get("turning", hedda))
    pia.do("turn-undead", hedda, dice=[1, 1], **sent)
    assert is_fight(gm)
    assert "tries to turn Husk" in pia.read("log") or by_hit_dice
    assert Scene(gm.member).acted == {hedda.pk}


def test_a_sleeper_is_put_down_with_no_roll(gm, pia, hedda):
    brute = add_foe(gm, "Brute", "4")
    gm.edit(brute, "armour", 2)
    lay(gm, brute, "asleep")
    tray, before = pia.get("attempt", hedda, action="smash"), contents()
    assert "Put it down" in text(tray)
    pia.do("roll", hedda, **fields_of(tray) | {"push": "effect"})
    assert "Hedda puts down Brute" in pia.read("log")
    assert brute.figures.get().is_down
    assert (fresh(hedda).stress, hedda.consequences.count()) == (0, 0)
    assert is_fight(gm)
    assert Scene(gm.member).acted == {hedda.pk}
    pia.undo()
    assert contents() == before


def test_two_who_mean_the_same_sleeper_put_down_two(gm, pia, otto, hedda, nettle):
    orcs = add_foe(gm, "3 orcs", "1")
    lay(gm, orcs, "asleep", orcs.figures.all()[1:])
    for seat, character in ((pia, hedda), (otto, nettle)):
        seat.do("roll", character, action="smash", against=orcs.figures.all()[1].key)
    assert [each.is_down for each in orcs.figures.all()] == [False, True, True]


def test_a_sleeper_that_has_just_woken_is_not_rolled_against_unasked(gm, pia, hedda):
    orc = add_foe(gm, "Orc", "1")
    assert "changed" in pia.refusal(
        "roll", hedda, action="smash", against=orc.key, saw_helpless="True"
    )


@pytest.mark.parametrize("condition", ["turned", "charmed", "fleeing", "blinded"])
def test_a_foe_that_can_move_still_opposes(gm, pia, hedda, condition):
    orc = add_foe(gm, "Orc", "2")
    gm.do("add-foe-condition", orc, figures=orc.figures.get().pk, words=condition)
    assert roll(pia, hedda, "smash")["opposition"]["number"] == 12


def test_a_helpless_foe_opposes_no_other_roll_either(gm, pia, hedda):
    orc = add_foe(gm, "Orc", "2")
    lay(gm, orc, "charmed")
    gm.do("add-foe-condition", orc, figures=orc.figures.get().pk, usual="held")
    assert fields_of(pia.get("attempt", hedda, action="sneak"))["against"] == ["nature"]
    assert roll(pia, hedda, "threaten", against=orc.key)["opposition"] is None
    number = pia.latest.number
    gm.do("remove-foe-condition", orc.figures.get().conditions.get(name="held"))
    amend(pia, hedda, number, words="Talk!")
    assert pia.latest.facts["opposition"] is None


def test_surprised_foes_oppose_nothing_in_the_first_round(gm, pia, hedda):
    add_foe(gm, "2 brutes", "4")
    surprise(gm, "foes")
    assert roll(pia, hedda, "bargain")["opposition"]
    talk = pia.latest.number
    assert "urprise" not in pia.read("attempt", hedda, action="smash") + pia.read("log")
    assert roll(pia, hedda, "smash")["opposition"] is None
    blow = pia.latest.number
    assert "The foe is surprised" in pia.read("attempt", hedda, action="smash")
    assert roll(pia, hedda, "threaten")["opposition"] is None
    amend(pia, hedda, talk, words="Peace")
    assert pia.latest.facts["opposition"]
    assert roll(pia, hedda, "smash", against=add_foe(gm, "Latecomer", "3").key)["opposition"]
    gm.do("next-round")
    assert roll(pia, hedda, "smash")["opposition"]
    amend(pia, hedda, blow, action="skirmish")
    assert pia.latest.facts["opposition"] is None


def test_a_roll_put_right_follows_an_overruled_surprise(gm, pia, hedda):
    add_foe(gm, "Brute", "4")
    surprise(gm, "foes")
    roll(pia, hedda, "smash")
    number = pia.latest.number
    surprise(gm, "both")
    amend(pia, hedda, number)
    assert pia.latest.facts["opposition"]["number"] == 14


def test_a_surprised_party_is_dealt_every_blow_of_the_first_round(gm, pia, hedda):
    add_foe(gm, "2 brutes", "4")
    surprise(gm, "party")
    assert "urprise" not in pia.read("attempt", hedda, action="smash")
    roll(pia, hedda, "smash")
    assert "You are surprised" in pia.read("attempt", hedda, action="smash")
    assert "2 unopposed" in gm.read("party")
    gm.do("next-round")
    roll(pia, hedda, "smash")
    assert "1 unopposed" in gm.read("party")


def test_putting_down_with_the_wrong_weapon_can_be_said_to_do_no_harm(gm, pia, hedda):
    wolf = add_foe(gm, "Moon wolf", "4")
    gm.edit(wolf, "harmed_by", "silver or magic")
    gm.edit(wolf, "armour", 2)
    lay(gm, wolf, "asleep")
    roll(pia, hedda, "smash", dice=())
    number = pia.latest.number
    assert wolf.figures.get().is_down
    assert "puts down Moon wolf" in pia.read("log")
    assert "No harm" in gm.read("card", number)
    assert "No harm" in gm.read("party")
    assert "silver" not in pia.read("card", number) + pia.read("party")
    gm.do("harmless-blow", Blow.objects.get())
    figure = fresh(wolf).figures.get()
    assert (figure.is_down, figure.taken, figure.armour_left) == (False, 0, 2)
    assert "Only silver or magic" in pia.read("party")
    gm.do("let-past", Blow.objects.get())
    assert wolf.figures.get().is_down


def test_a_blow_at_a_surprised_foe_risks_only_the_story(gm, pia, hedda):
    add_foe(gm, "Brute", "4")
    surprise(gm, "foes")
    assert "real trouble" in pia.read("attempt", hedda, action="smash")
    roll(pia, hedda, "smash", [20, 20])
    number = pia.latest.number
    assert hedda.consequences.get().harm == "story"
    surprise(gm, "neither")
    amend(pia, hedda, number, action="skirmish")
    assert hedda.consequences.get().harm == "wound"
