import pytest

from sheets.models import Character
from tests.fights import add_foe, fields_of
from tests.seats import contents, fresh

CLEAN, MIXED, FAIL = [1, 20], [1, 1], [20, 1]


def attack(seat, character, foe, dice=CLEAN, **more):
    return seat.do(
        "roll", character, **{"action": "smash", "against": foe.key, "dice": dice, **more}
    )


def taken(foe):
    return [figure.taken for figure in fresh(foe).figures.all()]


@pytest.mark.parametrize(
    ("dice", "more", "hits"),
    [
        (CLEAN, {}, 1),
        (MIXED, {"effect": "extra"}, 2),
        (CLEAN, {"push": "effect"}, 2),
        (CLEAN, {"effect": "partial"}, 0),
        (FAIL, {}, 0),
        (CLEAN, {"action": "threaten"}, 0),
    ],
)
def test_an_effect_marks_hits(gm, pia, hedda, dice, more, hits):
    ogre = add_foe(gm, "Ogre", "4")
    attack(pia, hedda, ogre, dice, **more)
    assert taken(ogre) == [hits]
    assert pia.latest.facts["opposition"] == {"number": 14, "is_save": False}


def test_the_last_target_is_remembered(gm, pia, hedda):
    orcs, wolves = add_foe(gm, "2 orcs"), add_foe(gm, "2 wolves", "2")

    def preset(action="smash"):
        return fields_of(pia.get("attempt", hedda, action=action))["against"]

    assert (preset(), preset("climb")) == ([orcs.key], ["nature"])
    attack(pia, hedda, wolves, FAIL)
    assert preset() == [wolves.key]
    attack(pia, hedda, wolves)
    gm.do("next-round")
    assert preset() == [wolves.figures.get(taken=1).key]


def test_two_blows_at_a_group_meet_two_of_them(gm, pia, otto, hedda, nettle):
    orcs = add_foe(gm, "3 orcs")
    attack(pia, hedda, orcs)
    assert "Yet to act: Nettle" in gm.read("party")
    attack(otto, nettle, orcs.figures.first())  # it fell while his tray was open
    assert taken(orcs) == [1, 1, 0]
    assert "Everyone has acted" in gm.read("party")
    assert "1 unopposed" in gm.read("party")


def test_a_foe_that_is_shot_down_still_lands_that_rounds_blow(gm, pia, hedda):
    orc = add_foe(gm, "Orc")
    attack(pia, hedda, orc, [1, 1], action="shoot")
    assert "Down: Orc" in pia.read("log")
    assert "1 unopposed" in gm.read("party")
    gm.do("next-round")
    assert "unopposed" not in gm.read("party")


def test_a_spell_meets_the_targets_save(gm, pia, hedda):
    troll = add_foe(gm, "Troll", "7")
    for name, hits in (("charm-person", 0), ("fire-ball", 1)):
        pia.do("prepare", hedda, tradition="arcane", name=name)
        attack(pia, hedda, troll, [1, 11], action="lore", spell=hedda.spells.latest("pk").pk)
        assert pia.latest.facts["opposition"] == {"number": 12, "is_save": True}
        assert taken(troll) == [hits]


def test_a_foe_has_other_scores_for_particular_actions(gm, pia, hedda):
    ogre = add_foe(gm, "Ogre", "4")
    gm.edit(ogre, "sneak", "6")
    attack(pia, hedda, ogre, action="sneak")
    assert pia.latest.facts["opposition"]["number"] == 6


def test_armour_soaks_the_last_blow_once(gm, pia, hedda):
    knight = add_foe(gm, "Knight", "2")
    gm.edit(knight, "armour", "1")
    figure = knight.figures.get()
    attack(pia, hedda, knight, effect="extra")
    gm.do("soak", figure)
    assert (fresh(figure).taken, fresh(figure).is_down) == (0, False)
    attack(pia, hedda, knight)
    assert "no use left" in gm.refusal("soak", figure)


def test_three_goblins_on_the_thief_are_three_hard_consequences(gm, otto, nettle):
    goblins = add_foe(gm, "4 goblins")
    gm.do("strike", nettle, foe=goblins.pk, blows=3)
    assert [(each.hard, each.severity) for each in nettle.consequences.all()] == [
        (True, "serious")
    ] * 3
    assert "1 unopposed" in gm.read("party")
    gm.undo()
    assert "4 unopposed" in gm.read("party")


def test_putting_a_roll_right_moves_its_hits(gm, pia, hedda):
    orc, ogre = add_foe(gm, "Orc"), add_foe(gm, "Ogre", "4")
    attack(pia, hedda, orc)
    number = pia.latest.number
    sent = fields_of(pia.get("amend-tray", hedda, number)) | {"action": "smash"}
    pia.do("amend", hedda, number, **sent)
    assert (taken(orc), taken(ogre)) == ([1], [0])
    pia.do("amend", hedda, number, **sent | {"against": ogre.key})
    assert (taken(orc), taken(ogre)) == ([0], [1])
    pia.do("amend", hedda, number, action="smash", against=ogre.figures.get().key, effect="extra")
    assert taken(ogre) == [2]


def test_morale_is_due_at_the_first_death_and_at_half_strength(gm):
    orcs = add_foe(gm, "6 orcs")
    due = []
    for figure in orcs.figures.all()[:4]:
        gm.do("mark-hit", figure)
        due.append("Morale is due" in gm.read("party"))
        if due[-1]:
            gm.do("morale", orcs, dice=[3, 4])
    assert due == [True, False, True, False]
    gm.do("morale", orcs, dice=[4, 4])
    assert "fleeing" in gm.read("party")
    assert "unopposed" not in gm.read("party")


def test_two_gms_tapping_next_round_skip_none(gm):
    add_foe(gm, "Orc")
    for _ in range(2):
        gm.do("next-round", round=1)
    assert fresh(gm.campaign).round == 2


def test_a_fight_ends_and_can_be_taken_up_again(gm, pia, hedda):
    orcs = add_foe(gm, "2 orcs")
    attack(pia, hedda, orcs)
    before = contents()
    gm.do("end-fight")
    assert "Orcs: 1 of 2 down" in pia.read("log")
    assert "left the scene" in pia.refusal("roll", hedda, action="smash", against=orcs.key)
    assert "Nature" in pia.read("attempt", hedda, action="smash", against=orcs.key)
    gm.undo()
    assert contents() == before


def test_a_call_presets_the_tray_and_holds_nobody_up(gm, pia, hedda, nettle):
    gm.do("call", everyone="on", action="climb", danger="grave", opposing=12, words="the chasm")
    assert "The GM calls for Climb" in pia.read("sheet", hedda)
    pia.do("roll", hedda, action="smash", dice=CLEAN)
    assert hedda.calls.exists()
    pia.do("roll", hedda, **fields_of(pia.get("attempt", hedda, action="climb")), dice=FAIL)
    assert hedda.consequences.last().severity == "critical"
    assert pia.latest.facts["opposition"]["number"] == 12
    assert (hedda.calls.count(), nettle.calls.count()) == (0, 1)


def test_an_ally_has_only_free_saves_until_promoted(gm, pia, hedda):
    pia.do("type-in", name="Bodo", class_key="normal-human", is_ally="on")
    bodo = Character.objects.get(name="Bodo")
    assert "no stress" in pia.refusal("roll", bodo, action="smash", push="effect")
    hard = pia.fail_a_roll(bodo)
    pia.refusal("resist", hard)
    gm.do("deal", characters=bodo.pk, save_with="poison")
    pia.do("resist", bodo.consequences.last(), dice=[1])
    pia.refusal("reroll", bodo.consequences.last())
    pia.do("set-fate", hedda, fate="dead")
    assert "Play Bodo" in pia.read("sheet", hedda)
    pia.do("promote", bodo)
    pia.do("resist", hard, dice=[20])
    assert fresh(bodo).stress == 1
