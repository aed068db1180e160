import pytest
from django.urls import reverse

from sheets.models import Character
from tests.fights import add_foe, fields_of, paste
from tests.seats import contents, fresh, text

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
    assert preset() == [wolves.figures.last().key]  # the first is opposed already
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
    figure = knight.figures.get()
    attack(pia, hedda, knight)
    gm.edit(knight, "armour", "1")
    gm.do("soak-blow", figure.blows.last())
    assert (fresh(figure).taken, fresh(figure).is_down) == (0, False)
    attack(pia, hedda, knight)
    assert "no use left" in gm.refusal("soak-blow", figure.blows.last())


def test_three_goblins_on_the_thief_are_three_hard_consequences(gm, otto, nettle):
    goblins = add_foe(gm, "4 goblins")
    gm.do("to-blows")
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
    assert "Slain: OrcsStill there: Orcs" in pia.read("log")
    assert "left the scene" in pia.refusal("roll", hedda, action="smash", against=orcs.key)
    assert "No foe" in pia.read("attempt", hedda, action="smash", against=orcs.key)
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
    assert "Bodo" in pia.read("death-card", hedda)
    pia.do("promote", bodo)
    pia.do("resist", hard, dice=[20])
    assert fresh(bodo).stress == 1


def test_each_attack_is_opposed_or_dealt_by_itself(gm, pia, hedda):
    ghouls = add_foe(gm, "2 ghouls", "2")
    gm.edit(ghouls, "attacks", "3")
    attack(pia, hedda, ghouls)
    assert "5 unopposed" in gm.read("party")
    for _ in range(2):
        gm.do("strike", hedda, foe=ghouls.pk)
    assert "3 unopposed" in pia.read("party")
    gm.edit(ghouls, "score_hidden", "on")
    assert "3 unopposed" not in pia.read("party")


@pytest.mark.parametrize("now", ["ogre", "score"])
def test_a_foe_that_a_roll_is_moved_away_from_is_unopposed_again(gm, pia, hedda, now):
    ogre, wolves = add_foe(gm, "Ogre", "4"), add_foe(gm, "3 wolves", "2")
    gm.do("to-blows")
    attack(pia, hedda, wolves)
    against = ogre.key if now == "ogre" else now
    pia.do("amend", hedda, pia.latest.number, action="smash", against=against, opposing=9)
    assert "3 unopposed" in gm.read("party")


def test_putting_right_takes_back_only_the_hits_that_found_a_box(gm, pia, hedda):
    wolf = add_foe(gm, "Wolf", "2")
    gm.do("mark-hit", wolf.figures.get())
    attack(pia, hedda, wolf, effect="extra")
    against = wolf.figures.get().key
    pia.do("amend", hedda, pia.latest.number, action="smash", against=against, effect="partial")
    assert taken(wolf) == [1]


def test_a_soaked_blow_stays_soaked_when_it_is_put_right(gm, pia, hedda):
    knight = add_foe(gm, "Knight", "5")
    gm.edit(knight, "protections", "Ward")
    figure = knight.figures.get()
    attack(pia, hedda, knight)
    attack(pia, hedda, knight)
    number = pia.latest.number
    gm.do("soak-blow", figure.blows.last(), defence="Ward")
    for effect in ("partial", "extra"):
        pia.do("amend", hedda, number, action="smash", against=figure.key, effect=effect)
        assert taken(knight) == [1]


def test_a_late_blow_does_not_raise_a_foe_that_was_put_down(gm, pia, hedda):
    ogre = add_foe(gm, "Ogre", "4")
    gm.do("put-figure", ogre.figures.get(), down="on")
    attack(pia, hedda, ogre)
    assert ogre.figures.get().is_down


def test_a_foe_falls_when_its_hits_are_lowered_to_those_it_has_taken(gm, pia, hedda):
    ogre = add_foe(gm, "Ogre", "4")
    attack(pia, hedda, ogre, effect="extra")
    gm.edit(ogre, "hits", "2")
    assert ogre.figures.get().is_down
    gm.undo()
    assert not ogre.figures.get().is_down


def test_a_foe_that_vanishes_and_returns_does_not_restart_the_fight(gm):
    vampire = add_foe(gm, "Vampire", "7")
    gm.do("next-round")
    gm.do("hide-foe", vampire, hidden="on")
    gm.do("hide-foe", vampire)
    assert "Round 2" in gm.read("party")


def test_a_foe_that_vanishes_in_the_first_round_stays_opposed(gm, pia, hedda):
    vampire = add_foe(gm, "Vampire", "7")
    attack(pia, hedda, vampire)
    gm.do("hide-foe", vampire, hidden="on")
    gm.do("hide-foe", vampire)
    assert not any(words in gm.read("party") for words in ("1 unopposed", "Yet to act"))


@pytest.mark.parametrize("route", ["hide-foe", "remove-foe"])
def test_a_roll_at_a_foe_out_of_sight_keeps_its_score_hidden(gm, pia, hedda, route):
    ghost = add_foe(gm, "Ghost", "7", score_hidden="on")
    attack(pia, hedda, ghost)
    number = pia.latest.number
    gm.do(route, ghost, hidden="on")
    assert "out of sight" in gm.get("amend-tray", hedda, number).text
    assert "out of sight" in pia.refusal("amend", hedda, number, action="smash")
    gm.undo()
    assert "Ghost" in pia.read("amend-tray", hedda, number)


def test_the_preview_of_a_new_reading_does_not_sound_out_hidden_scores(gm, pia, hedda):
    ghost, lich = (add_foe(gm, name, "7", score_hidden="on") for name in ("Ghost", "Lich"))
    attack(pia, hedda, ghost)
    number = pia.latest.number
    assert "The foe falters" in pia.read("amend-tray", hedda, number)
    for action, foe in (("smash", lich), ("sneak", ghost)):
        shown = pia.read("amend-tray", hedda, number, action=action, against=foe.figures.get().key)
        assert "no preview" in shown
        assert "The foe falters" not in shown


def test_figures_show_the_numbers_that_players_aim_by(gm, pia):
    add_foe(gm, "2 wolves", "2")
    for seat in (gm, pia):
        assert '<small aria-hidden="true">2</small>' in seat.get("party").text


def test_the_preview_points_out_a_name_that_may_be_wrapped(gm):
    assert "“Red Dragon”" in text(paste(gm, "Red\nDragon\nAC -1, HD 10, ML 10"))


def test_the_rules_page_gives_the_numbers_of_foes(client):
    said = text(client.get(reverse("rules")))
    assert "10 plus its whole hit dice, capped at 18" in said
    assert "Normal effect deals 1, Extra 2 and Partial 0" in said


def test_the_tray_does_not_open_on_a_foe_that_flees(gm, pia, hedda):
    goblins, ogre = add_foe(gm, "3 goblins"), add_foe(gm, "Ogre", "4")
    attack(pia, hedda, goblins)
    gm.do("morale", goblins, dice=[6, 6])
    tray = pia.get("attempt", hedda, action="smash")
    assert fields_of(tray)["against"] == [ogre.key]
    assert "Ogre 14 2× Goblins 11 fleeing" in text(tray)


@pytest.mark.parametrize(("hidden", "cause"), [({}, "Ogre"), ({"hidden": "on"}, "")])
def test_an_unopposed_blow_has_a_foe_in_sight_for_its_cause(gm, pia, hedda, hidden, cause):
    gm.do("strike", hedda, foe=add_foe(gm, "Ogre", "4", **hidden).pk)
    pia.do("take", hedda.consequences.get())
    assert hedda.wounds.get().cause == cause


def test_the_new_day_marks_who_has_a_blow_to_settle(gm, pia, hedda):
    gm.do("strike", hedda, foe=add_foe(gm, "Ogre", "4").pk)
    assert f"{hedda.name} Open consequence" in gm.read("day")
    pia.do("take", hedda.consequences.get())
    assert "Open consequence" not in gm.read("day")


def test_a_foe_that_casts_gives_up_its_attacks(gm, pia, hedda, nettle):
    hags = add_foe(gm, "2 hags", "3")
    gm.edit(hags, "attacks", "3")
    gm.do("to-blows")
    assert f"?foe={hags.pk}" in gm.get("strike-tray", hags).text
    tray = gm.get("deal-tray", foe=hags.pk)
    assert '<option value="spells" selected>' in tray.text
    gm.do("deal", **fields_of(tray) | {"everyone": "on", "save_with": "spells", "words": "web"})
    assert not hedda.consequences.get().armour_applies
    assert "Serious wound: web · Hags" in pia.read("log")
    assert "3 unopposed" in gm.read("party")
    gm.undo()
    assert "6 unopposed" in gm.read("party")


def test_a_hidden_caster_is_not_named(gm, pia, hedda):
    hag = add_foe(gm, "Hag", "3", hidden="on")
    gm.do("deal", foe=hag.pk, everyone="on", save_with="spells")
    assert "Hag" not in pia.read("log") + pia.read("card", gm.latest.number)


def test_next_round_is_not_urged_while_blows_are_unopposed(gm, pia, hedda):
    orcs = add_foe(gm, "2 orcs")
    attack(pia, hedda, orcs, FAIL)
    assert "due-now" not in gm.get("party").text
    gm.do("strike", hedda, foe=orcs.pk)
    assert "due-now" in gm.get("party").text


def test_late_words_for_one_of_several_blows_reach_no_other_wound(gm, pia, hedda):
    gm.do("strike", hedda, foe=add_foe(gm, "Ghoul").pk, blows=3)
    first, second, third = hedda.consequences.all()
    for route, each in (("take", first), ("take", second), ("waive", third)):
        gm.do(route, each)
    pia.edit(first, "words", "Torn arm", base="")
    pia.edit(third, "words", "Bitten", base="")
    assert [each.words for each in hedda.wounds.order_by("pk")] == ["Torn arm", ""]


def test_a_foe_shown_by_mistake_leaves_the_players_log_with_its_undo(gm, pia):
    troll = add_foe(gm, "Troll", hidden="on")
    gm.do("hide-foe", troll)
    gm.undo()
    assert "Troll" not in pia.read("log") + pia.read("party")
    gm.undo()
    assert "The party meets Troll" in pia.read("log")


def test_a_foes_boxes_are_not_undone_from_under_its_hits(gm, pia, hedda):
    orc = add_foe(gm, "Orc")
    gm.edit(orc, "hit_dice", "4")
    raised = gm.latest
    attack(pia, hedda, orc, effect="extra")
    assert "Undo all 2" in gm.post("undo", raised).text
