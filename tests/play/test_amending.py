from tests.seats import contents, fresh


def test_the_same_dice_are_read_again_and_the_log_shows_both(pia, hedda):
    consequence = pia.fail_a_roll(hedda, dice=[14, 3])
    pia.do("amend", hedda, consequence.origin, action="smash", weapon="on")
    log = pia.read("log")
    assert "14 is under 15" in log
    assert "14 is not under 14" in log
    assert not hedda.consequences.exists()


def test_another_opponent_can_open_a_consequence(pia, hedda):
    pia.do("roll", hedda, action="smash", dice=[3, 3])
    pia.do("amend", hedda, pia.latest.number, action="smash", against="score", opposing=12)
    assert hedda.consequences.get().ending == ""


def test_what_was_spent_on_a_consequence_that_is_gone_comes_back(pia, hedda):
    consequence = pia.fail_a_roll(hedda, dice=[14, 3])
    pia.do("resist", consequence, dice=[1])
    pia.do("take", consequence)
    before = contents()
    pia.do("amend", hedda, consequence.origin, action="smash", weapon="on")
    assert (fresh(hedda).stress, hedda.wounds.count()) == (0, 0)
    pia.undo()
    assert contents() == before


def test_the_gm_had_said_grave(gm, pia, hedda):
    consequence = pia.fail_a_roll(hedda)
    pia.do("resist", consequence, dice=[1])
    pia.do("take", consequence)
    gm.do("amend", hedda, consequence.origin, action="smash", danger="grave")
    reopened = fresh(consequence)
    assert (reopened.ending, reopened.severity, reopened.failed) == ("", "critical", [1])
    assert not hedda.wounds.exists()


def test_nobody_amends_anothers_roll_through_their_own_sheet(pia, otto, hedda, nettle):
    number = pia.fail_a_roll(hedda).origin
    assert otto.post("amend", nettle, number, action="smash").status_code == 404


def test_a_wound_that_opens_again_keeps_its_words(pia, hedda):
    consequence = pia.fail_a_roll(hedda)
    pia.do("take", consequence)
    pia.edit(hedda.wounds.get(), "words", "Gashed thigh")
    pia.do("amend", hedda, consequence.origin, action="smash", danger="minor")
    assert fresh(consequence).words == "Gashed thigh"


def test_a_wound_taken_as_the_new_reading_has_it_stays(pia, hedda):
    consequence = pia.fail_a_roll(hedda)
    pia.do("take", consequence, severity="minor")
    pia.do("amend", hedda, consequence.origin, action="smash", danger="minor")
    assert hedda.wounds.get().severity == "minor"
