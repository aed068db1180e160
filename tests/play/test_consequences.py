from tests.seats import fresh


def test_an_open_consequence_shows_on_the_card_the_sheet_and_the_party(gm, pia, hedda):
    consequence = pia.fail_a_roll(hedda)
    assert "Wounds save, 15 or over 30%" in pia.read("card", consequence.origin)
    assert "Resist 1 stress · 30%" in pia.read("sheet", hedda)
    assert "Open Serious wound" in gm.read("party")


def test_resisting_costs_one_stress_and_succeeds_on_the_number(pia, hedda):
    consequence = pia.fail_a_roll(hedda)
    pia.do("resist", consequence, dice=[15])
    assert (fresh(consequence).ending, fresh(hedda).stress) == ("saved", 1)


def test_a_failed_save_can_be_rolled_again_once_for_two(pia, hedda):
    consequence = pia.fail_a_roll(hedda)
    pia.do("resist", consequence, dice=[14])
    pia.do("reroll", consequence, dice=[3])
    assert (fresh(consequence).ending, fresh(hedda).stress) == ("", 3)
    assert "already been rolled" in pia.refusal("reroll", consequence)


def test_two_people_tapping_resist_do_not_buy_a_reroll(gm, pia, hedda):
    consequence = pia.fail_a_roll(hedda)
    pia.do("resist", consequence, dice=[2])
    assert "already been rolled" in gm.refusal("resist", consequence)


def test_the_gm_may_name_an_action_as_the_save(gm, pia, hedda):
    consequence = pia.fail_a_roll(hedda)
    gm.edit(consequence, "save_with", "smash")
    pia.do("resist", consequence, dice=[13])
    assert fresh(consequence).ending == "saved"


def test_armour_may_be_spent_after_a_failed_save_until_it_runs_out(pia, hedda):
    pia.do("wear-armour", hedda, weight="light")
    first, second = pia.fail_a_roll(hedda), pia.fail_a_roll(hedda)
    pia.do("resist", first, dice=[2])
    pia.do("absorb", first, protection=hedda.armour.pk)
    assert (fresh(first).ending, hedda.armour.left) == ("absorbed", 0)
    assert "no use left" in pia.refusal("absorb", second, protection=hedda.armour.pk)


def test_taking_it_writes_the_wound_that_the_stakes_suggest(pia, hedda):
    consequence = pia.fail_a_roll(hedda, danger="minor")
    pia.edit(consequence, "words", "Split lip")
    pia.do("take", consequence)
    assert list(hedda.wounds.values_list("severity", "words")) == [("minor", "Split lip")]
    assert "already settled" in pia.refusal("take", consequence)


def test_it_can_be_only_story_or_waived(gm, pia, hedda):
    first, second = pia.fail_a_roll(hedda), pia.fail_a_roll(hedda)
    pia.do("take", first, harm="story")
    gm.do("waive", second)
    assert (fresh(first).ending, fresh(second).ending) == ("taken", "waived")
    assert not hedda.wounds.exists()


def test_the_card_warns_of_a_trauma_and_of_death(pia, hedda):
    for _ in range(3):
        pia.do("mark-stress", hedda)
    pia.do("add-wound", hedda, severity="critical")
    card = pia.read("card", pia.fail_a_roll(hedda, danger="grave").origin)
    assert "you gain a trauma" in card
    assert "this is death" in card


def test_words_that_arrive_after_it_was_taken_reach_the_wound(gm, pia, hedda):
    consequence = pia.fail_a_roll(hedda)
    gm.do("take", consequence)
    pia.edit(consequence, "words", "Cracked rib", base="")
    assert hedda.wounds.get().words == "Cracked rib"
