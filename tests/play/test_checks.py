from tests.seats import fresh, text


def test_a_bare_save_can_be_rolled_again_once(pia, hedda):
    assert "Re-roll 2 stress" in text(pia.do("save", hedda, which="blast", dice=[2]))
    failed = pia.latest.number
    pia.do("save-again", hedda, failed, dice=[3])
    assert fresh(hedda).stress == 2
    assert "already been rolled" in pia.refusal("save-again", hedda, failed)


def test_a_failed_skill_offers_the_action_roll(otto, nettle):
    assert "Try it" not in text(otto.do("skill", nettle, skill="climb", dice=[87]))
    assert "Try it with Climb" in text(otto.do("skill", nettle, skill="climb", dice=[88]))


def test_turning_undead(pia, hedda):
    assert pia.refusal("turn-undead", hedda, undead="1")
    pia.do("set-class", hedda, class_key="cleric")
    card = text(pia.do("turn-undead", hedda, undead="1", dice=[3, 4, 6, 2]))
    assert "8 HD affected Turned" in card


def test_fortune_and_free_dice(pia):
    assert "Partly" in text(pia.do("fortune", score=10, count=2, dice=[9, 10]))
    assert "60" in text(pia.do("throw", text="3d6x10 gold", dice=[1, 2, 3]))
    assert (
        pia.refusal("throw", text="3d6+?")
        == "3d6+▸? – Dice or a number should come here, as in 3d6+2."
    )


def test_real_dice_are_asked_for_as_the_rules_come_to_need_them(pia, hedda):
    for _ in range(3):
        pia.do("mark-stress", hedda)
    pia.edit(pia.member, "real_dice", "true")
    roll = {"action": "smash", "push": "effect"}
    assert "Roll 2d20" in text(pia.post("roll", hedda, **roll))
    assert "A d20 has no 21" in pia.refusal("roll", hedda, face=[21, 1], **roll)
    assert "Roll 1d6" in text(pia.post("roll", hedda, face=[4, 5], **roll))
    assert fresh(hedda).stress == 3
    card = text(pia.do("roll", hedda, earlier_face=[4, 5], face=3, **roll))
    assert "Clean" in card
    assert "Real dice" in card
    assert fresh(hedda).stress == 1


def test_the_server_can_roll_in_place_of_real_dice(pia, hedda):
    card = pia.do("save", hedda, which="blast", real_dice="", server_rolls="", face="", dice=[20])
    assert "Saved" in text(card)
    assert "Real dice" not in text(card)
