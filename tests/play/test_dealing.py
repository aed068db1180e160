from tests.seats import fresh, text


def deal(gm, character, **terms):
    usual = {"severity": "serious", "save_with": "wounds", "hard": "on", "armour_applies": "on"}
    gm.do("deal", characters=character.pk, **usual | terms)
    return character.consequences.last()


def test_a_soft_consequence_for_everyone_has_a_free_save(gm, pia, hedda, nettle):
    gm.do("deal", everyone="on", severity="critical", save_with="blast", words="Dragon fire")
    pia.do("resist", hedda.consequences.get(), dice=[15])
    assert (hedda.consequences.get().ending, fresh(hedda).stress) == ("saved", 0)
    assert nettle.consequences.get().ending == ""


def test_plate_absorbing_an_effective_blow_has_one_use_left(gm, pia, hedda):
    pia.do("wear-armour", hedda, weight="heavy")
    pia.do("absorb", deal(gm, hedda, effective="on"), protection=hedda.armour.pk)
    assert (hedda.armour.left, hedda.wounds.count()) == (1, 0)


def test_leather_loses_its_use_to_an_effective_blow_and_the_wound_is_taken(gm, pia, hedda):
    pia.do("wear-armour", hedda, weight="light")
    blow = deal(gm, hedda, effective="on")
    assert "no use left" in pia.refusal("absorb", blow, protection=hedda.armour.pk)
    pia.do("take", blow)
    assert (hedda.armour.left, hedda.wounds.count()) == (0, 1)


def test_a_successful_save_costs_the_armour_nothing(gm, pia, hedda):
    pia.do("wear-armour", hedda, weight="light")
    pia.do("resist", deal(gm, hedda, effective="on"), dice=[20])
    assert hedda.armour.left == 1


def test_carried_armour_keeps_its_damage_and_cannot_be_spent(gm, pia, hedda):
    pia.do("wear-armour", hedda, weight="medium")
    pia.do("mark-use", hedda.armour)
    pia.do("take-off", hedda.armour)
    assert pia.refusal("absorb", deal(gm, hedda), protection=hedda.armour.pk)
    pia.do("wear-armour", hedda, weight="medium")
    assert (hedda.armour.worn, hedda.armour.left) == (True, 1)


def test_a_ward_has_uses_and_an_immunity_has_none(gm, pia, hedda):
    for name, uses in (("Ward", 1), ("Fire", 0)):
        pia.do("add-protection", hedda, name=name, uses=uses)
    ward, fire = hedda.protections.all()
    for protection in (ward, fire, fire):
        pia.do("absorb", deal(gm, hedda, armour_applies=""), protection=protection.pk)
    assert pia.refusal("absorb", deal(gm, hedda), protection=ward.pk)


def test_a_missed_shot_loses_an_arrow_only_when_that_is_taken(pia, hedda):
    pia.do("add-item", hedda, name="20 arrows")
    arrows = hedda.items.get()
    assert f'value="{arrows.pk}" selected' in pia.get("attempt", hedda, action="shoot").text
    consequence = pia.fail_a_roll(hedda, action="shoot", ammunition=arrows.pk)
    assert fresh(arrows).quantity == 20
    pia.do("take", consequence)
    assert (fresh(arrows).quantity, hedda.wounds.count()) == (19, 0)


def test_the_settings_change_later_rolls_and_no_earlier_one(gm, otto, nettle):
    assert "Saved" in text(otto.do("save", nettle, which="poison", dice=[13]))
    gm.edit(gm.campaign, "save_on_exact", "false")
    gm.edit(gm.campaign, "weapon_penalty", "true")
    assert "Save fails" in text(otto.do("save", nettle, which="poison", dice=[13]))
    assert "8 is not under 8" in text(
        otto.do("roll", nettle, action="smash", weapon=1, dice=[8, 1])
    )
    assert "Poison save, 13 or over" in gm.read("log")


def test_a_weapon_presets_the_ammunition_that_fits_it(pia, hedda):
    for name in ("Arrows (20)", "Sling stones (10)", "Sling"):
        pia.do("add-item", hedda, name=name)
    _, stones, sling = hedda.items.all()
    tray = pia.get("attempt", hedda, action="shoot", **{"with": sling.pk})
    assert f'value="{stones.pk}" selected' in tray.text


def test_changing_suits_repairs_neither(pia, hedda):
    pia.do("wear-armour", hedda, weight="heavy")
    pia.do("mark-use", hedda.armour)
    for weight in ("light", "heavy"):
        pia.do("wear-armour", hedda, weight=weight)
    assert hedda.armour.left == 2


def test_a_shared_card_is_done_for_whoever_has_settled(gm, pia, otto, hedda, nettle):
    gm.do("deal", everyone="on", save_with="blast")
    number = gm.latest.number
    pia.do("take", hedda.consequences.get())
    assert "Decide later" not in pia.read("card", number)
    assert "Decide later" in otto.read("card", number)
