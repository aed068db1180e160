"""Putting a roll right gives back what that roll cost, and touches nothing else."""

from datetime import timedelta

import pytest
from django.db.models import F

from campaigns.journal.models import Entry
from tests.archive.files import exported, imported
from tests.fights import add_foe, fields_of
from tests.seats import contents, fresh

SMASH_ONLY = [12, 12]
"""Hedda fails with these, but for a smash."""


def failed(pia, hedda, action="climb", **more):
    consequence = pia.fail_a_roll(hedda, action=action, **{"dice": SMASH_ONLY, **more})
    return consequence, consequence.origin


def to_clean(seat, character, number):
    seat.do("amend", character, number, action="smash")


def charm(pia, hedda, dice):
    pia.do("prepare", hedda, tradition="arcane", name="charm-person")
    spell = hedda.spells.get(in_book=False)
    roll = {"action": "lore", "spell": spell.pk, "against": "save", "opposing": 15}
    pia.do("roll", hedda, dice=dice, **roll)
    return spell, pia.latest.number, roll


def test_an_arrow_comes_back_and_the_bought_ones_stay(pia, hedda):
    pia.do("add-item", hedda, name="20 arrows")
    arrows = hedda.items.get()
    consequence, number = failed(pia, hedda, "shoot", ammunition=arrows.pk)
    pia.do("take", consequence)
    pia.edit(arrows, "quantity", "+20")
    before = contents()
    to_clean(pia, hedda, number)
    assert fresh(arrows).quantity == 40
    pia.undo()
    assert contents() == before


def test_later_stress_blocks_nothing(pia, hedda):
    consequence, number = failed(pia, hedda)
    pia.do("resist", consequence, dice=[1])
    pia.do("take", consequence)
    pia.do("mark-stress", hedda)
    pia.do("add-wound", hedda, severity="serious", words="Later")
    to_clean(pia, hedda, number)
    assert (fresh(hedda).stress, hedda.wounds.get().words) == (1, "Later")


def test_the_trauma_of_a_save_goes_with_it(pia, hedda):
    pia.do("mark-stress", hedda)
    pia.do("mark-stress", hedda)
    consequence, number = failed(pia, hedda)
    pia.do("resist", consequence, dice=[1])
    pia.do("reroll", consequence, dice=[1, 4])
    to_clean(pia, hedda, number)
    assert (fresh(hedda).stress, hedda.traumas.count()) == (2, 0)


def test_a_removed_spell_stays_removed(pia, hedda):
    spell, number, _roll = charm(pia, hedda, [1, 15])
    pia.do("take", hedda.consequences.get())
    pia.do("remove-spell", spell)
    pia.do("amend", hedda, number, action="lore", against="save", opposing=16)
    assert (pia.latest.facts["outcome"], pia.latest.facts["spell"]) == ("clean", "charm-person")
    assert not hedda.spells.filter(in_book=False).exists()


def test_it_is_read_against_the_thresholds_of_its_time(gm, pia, hedda):
    ogre = add_foe(gm, "Ogre", "4")
    _consequence, number = failed(pia, hedda, "skirmish", against=ogre.key, weapon="on")
    for row, field, value in [(hedda, "smash", 3), (hedda, "martial", ""), (ogre, "score", 2)]:
        gm.edit(row, field, value)
    pia.do("amend", hedda, number, action="smash", against=ogre.figures.get().key, weapon="on")
    assert (pia.latest.facts["threshold"], pia.latest.facts["opposition"]["number"]) == (15, 14)


def test_armour_that_is_no_longer_at_stake_comes_back(pia, hedda):
    pia.do("wear-armour", hedda, weight="heavy")
    plate, (consequence, number) = hedda.protections.get(), failed(pia, hedda)
    pia.edit(consequence, "effective", "true")
    pia.do("absorb", consequence, protection=plate.pk)
    assert fresh(plate).left == 1
    pia.do("amend", hedda, number, action="shoot")
    assert (fresh(plate).left, fresh(consequence).ending) == (3, "")


def test_todays_spell_is_not_spent_for_yesterdays_roll(gm, pia, hedda):
    _spell, number, roll = charm(pia, hedda, [1, 14])
    gm.do("new-day")
    pia.do("amend", hedda, number, **roll | {"opposing": 10})
    assert pia.latest.facts["outcome"] == "mixed"
    assert not hedda.consequences.exists()


def test_todays_casting_is_not_given_back_for_yesterdays_roll(gm, pia, hedda):
    spell, number, roll = charm(pia, hedda, [1, 15])
    pia.do("take", hedda.consequences.get())
    gm.do("new-day", party="spells", **{f"for-{hedda.pk}": "spells"})
    pia.do("cast", spell)
    pia.do("amend", hedda, number, **roll | {"opposing": 16})
    assert fresh(spell).spent


def test_play_with_one_character_is_undone_from_the_top(pia, hedda):
    _consequence, number = failed(pia, hedda)
    pia.do("add-wound", hedda, severity="minor")
    wounded = pia.latest
    to_clean(pia, hedda, number)
    assert "Undo all 2" in pia.post("undo", wounded).text


def test_play_with_another_character_is_left_alone(pia, otto, hedda, nettle):
    failed(pia, hedda)
    hers = pia.latest
    failed(otto, nettle)
    pia.undo(hers)
    assert (hedda.consequences.count(), nettle.consequences.count()) == (0, 1)


@pytest.mark.parametrize(("field", "typed"), [("gp", "+5"), ("notes", "Owes Agnes")])
def test_a_payment_or_a_note_is_undone_alone_after_play(gm, pia, hedda, field, typed):
    pia.edit(hedda, field, typed)
    edit = pia.latest
    consequence, number = failed(pia, hedda)
    pia.do("resist", consequence, dice=[1])
    new_day(gm, hedda)
    to_clean(pia, hedda, number)
    pia.undo(edit)
    assert not getattr(fresh(hedda), field)
    assert Entry.objects.filter(undone=True, kind__in=["roll", "new_day", "amended"]).count() == 0


def new_day(gm, character):
    everything = ["stress", "rest", "repairs", "spells"]
    gm.do("new-day", party=everything, dice=[6], **{f"for-{character.pk}": everything})
    return gm.latest


def spend(cost, pia, hedda):
    """Fail a roll and pay for it. Returns how to put it right, and how to count what is spent."""
    if cost == "spell":
        spell, number, roll = charm(pia, hedda, [1, 15])
        pia.do("take", hedda.consequences.get())
        right = roll | {"opposing": 16}
        return lambda: pia.do("amend", hedda, number, **right), lambda: fresh(spell).spent
    pia.do("wear-armour", hedda, weight="light")
    (consequence, number), leather = failed(pia, hedda), hedda.protections.get()
    if cost == "armour":
        pia.do("absorb", consequence, protection=leather.pk)
        return lambda: to_clean(pia, hedda, number), lambda: fresh(leather).spent
    pia.do("resist", consequence, dice=[20])
    return lambda: to_clean(pia, hedda, number), lambda: fresh(hedda).stress


@pytest.mark.parametrize("cost", ["armour", "spell", "stress"])
def test_undoing_a_new_day_leaves_nothing_spent_without_its_consequence(gm, pia, hedda, cost):
    put_right, spent = spend(cost, pia, hedda)
    day = new_day(gm, hedda)
    put_right()
    assert "Undo all 2" in gm.post("undo", day).text
    gm.undo(day, through=gm.latest.number)
    assert (spent(), hedda.consequences.count()) == (1, 1)
    put_right()
    assert (spent(), hedda.consequences.count()) == (0, 0)


def test_undoing_a_repair_by_hand_takes_the_correction_along(pia, hedda):
    put_right, _spent = spend("armour", pia, hedda)
    pia.do("clear-use", hedda.protections.get())
    repair = pia.latest
    put_right()
    assert "Undo all 2" in pia.post("undo", repair).text


@pytest.mark.parametrize("rest", ["a new day", "by hand"])
def test_stress_that_was_rested_off_is_not_given_back_twice(gm, pia, hedda, rest):
    put_right, spent = spend("stress", pia, hedda)
    new_day(gm, hedda) if rest == "a new day" else pia.do("clear-stress", hedda)
    for _ in range(2):
        pia.do("mark-stress", hedda)
    put_right()
    assert spent() == 2


def test_stress_that_a_rest_left_is_given_back(pia, hedda):
    pia.do("mark-stress", hedda)
    put_right, spent = spend("stress", pia, hedda)
    pia.do("clear-stress", hedda)
    put_right()
    assert spent() == 0


@pytest.mark.parametrize(
    ("set_by_hand", "severity", "hits"),
    [
        ({}, "serious", 1),
        ({"danger": "grave"}, "critical", 1),
        ({"effect": "partial"}, "serious", 0),
    ],
)
def test_only_stakes_that_a_person_set_outlive_the_foe(gm, pia, hedda, set_by_hand, severity, hits):
    gm.edit(gm.campaign, "foes_from_numbers", "true")
    dragon, orc = add_foe(gm, "Dragon", "10"), add_foe(gm, "Orc", "1")
    tray = fields_of(pia.get("attempt", hedda, action="smash", against=dragon.key))
    pia.do("roll", hedda, dice=[1, 1], **tray | set_by_hand)
    number = pia.latest.number
    assert hedda.consequences.get().severity == "critical"
    tray = fields_of(pia.get("amend-tray", hedda, number))
    pia.do("amend", hedda, number, **tray | {"against": orc.key})
    assert (hedda.consequences.get().severity, orc.figures.get().taken) == (severity, hits)


@pytest.mark.parametrize("how", ["imported", "old"])
def test_a_roll_with_no_trail_can_be_put_right(gm, pia, hedda, how):
    consequence, number = failed(pia, hedda)
    pia.do("resist", consequence, dice=[1])
    pia.do("take", consequence)
    if how == "imported":
        gm = imported(gm, exported(gm))
        hedda = gm.campaign.characters.get()
    else:
        Entry.objects.update(at=F("at") - timedelta(days=40), trail=None)
    to_clean(gm, hedda, number)
    assert (fresh(hedda).stress, hedda.wounds.count(), hedda.consequences.count()) == (0, 0, 0)


def test_a_spell_at_stake_is_neither_cast_again_nor_kept_once_it_is_gone(pia, hedda):
    spell, _number, _roll = charm(pia, hedda, [1, 15])
    assert "is at stake" in pia.refusal("cast", spell)
    pia.do("remove-spell", spell)
    assert "gone already" in pia.refusal("resist", hedda.consequences.get())


def test_the_dead_are_warned_before_and_after_a_roll(pia, hedda):
    pia.do("set-fate", hedda, fate="dead")
    assert "Hedda is dead" in pia.read("attempt", hedda, action="smash")
    assert "Hedda is dead" in pia.do("save", hedda, which="poison").text


def test_an_arrow_stays_lost_though_its_quiver_has_changed_hands(pia, hedda, nettle):
    pia.do("add-item", hedda, name="20 arrows")
    arrows = hedda.items.get()
    consequence = pia.fail_a_roll(hedda, action="shoot", ammunition=arrows.pk)
    pia.do("take", consequence)
    pia.do("pass-item", arrows, to=nettle.pk)
    pia.do("amend", hedda, consequence.origin, action="shoot", effect="extra")
    assert (fresh(arrows).quantity, fresh(consequence).ending) == (19, "taken")


def doomed(pia, hedda):
    for _ in range(2):
        pia.do("add-wound", hedda, severity="critical")
    return pia.latest


@pytest.mark.parametrize(("reprieved", "fate"), [(False, "doomed"), (True, "alive")])
def test_putting_a_second_killing_blow_right_leaves_the_first(pia, hedda, reprieved, fate):
    doomed(pia, hedda)
    if reprieved:
        pia.do("set-fate", hedda, fate="alive")
    consequence, number = failed(pia, hedda, danger="grave")
    pia.do("take", consequence)
    to_clean(pia, hedda, number)
    assert fresh(hedda).fate == fate


def test_a_second_killing_blow_is_undone_with_the_first(pia, hedda):
    first = doomed(pia, hedda)
    pia.do("add-wound", hedda, severity="critical")
    assert "Undo all 2" in pia.post("undo", first).text


def test_a_correction_is_undone_with_those_that_followed_it(pia, hedda):
    _consequence, number = failed(pia, hedda)
    to_clean(pia, hedda, number)
    first = pia.latest
    pia.do("amend", hedda, number, action="smash", words="Heave")
    assert "Undo all 2" in pia.post("undo", first).text


def test_an_undone_correction_does_not_come_back_beneath_a_later_one(pia, hedda):
    _consequence, number = failed(pia, hedda)
    to_clean(pia, hedda, number)
    pia.undo()
    undoing = pia.latest
    pia.do("amend", hedda, number, action="climb", words="Heave")
    assert "Undo all 2" in pia.post("undo", undoing).text


def test_a_consequence_does_not_reopen_at_the_stakes_that_were_put_right(gm, pia, hedda):
    consequence, number = failed(pia, hedda)
    gm.do("waive", consequence)
    waived = gm.latest
    pia.do("amend", hedda, number, action="climb", danger="grave")
    assert "Undo all 2" in gm.post("undo", waived).text


@pytest.mark.parametrize(("order", "between"), [((1, 0), 3), ((0, 1), 0)])
def test_two_rolls_are_put_right_across_running_out(pia, hedda, order, between):
    for _ in range(2):
        pia.do("mark-stress", hedda)
    numbers = []
    for dice in ([20], [20, 4]):
        consequence, number = failed(pia, hedda)
        pia.do("resist", consequence, dice=dice)
        numbers.append(number)
    assert (fresh(hedda).stress, hedda.traumas.count()) == (0, 1)
    to_clean(pia, hedda, numbers[order[0]])
    assert fresh(hedda).stress == between
    to_clean(pia, hedda, numbers[order[1]])
    assert (fresh(hedda).stress, hedda.traumas.count()) == (2, 0)


def test_a_blow_to_the_dead_does_not_outlast_raising(pia, hedda):
    pia.do("add-wound", hedda, severity="critical")
    pia.do("set-fate", hedda, fate="dead")
    pia.do("add-wound", hedda, severity="critical")
    pia.do("set-fate", hedda, fate="alive")
    consequence, number = failed(pia, hedda, danger="grave")
    pia.do("take", consequence)
    assert fresh(hedda).fate == "doomed"
    to_clean(pia, hedda, number)
    assert fresh(hedda).fate == "alive"


def test_typing_the_day_keeps_todays_spell_at_stake(gm, pia, hedda):
    _spell, number, roll = charm(pia, hedda, [1, 14])
    gm.edit(gm.campaign, "day", 14)
    pia.do("amend", hedda, number, **roll | {"opposing": 10})
    assert hedda.consequences.count() == 1


def test_stress_paid_for_a_spell_that_lapsed_with_the_day_comes_back(gm, pia, hedda):
    _spell, number, roll = charm(pia, hedda, [1, 15])
    pia.do("resist", hedda.consequences.get(), dice=[1])
    assert fresh(hedda).stress
    gm.do("new-day", party="spells", **{f"for-{hedda.pk}": "spells"})
    pia.do("amend", hedda, number, **roll | {"opposing": 16})
    assert fresh(hedda).stress == 0


def test_stress_that_an_earlier_rolls_second_save_ran_out_is_not_given_back(pia, hedda):
    pia.do("mark-stress", hedda)
    first, _number = failed(pia, hedda)
    pia.do("resist", first, dice=[1])
    second, number = failed(pia, hedda)
    pia.do("resist", second, dice=[20])
    pia.do("reroll", first, dice=[20, 4])
    pia.do("mark-stress", hedda)
    before = fresh(hedda).stress
    to_clean(pia, hedda, number)
    assert (fresh(hedda).stress, hedda.traumas.count()) == (before, 1)


@pytest.mark.parametrize("is_handed_over", [False, True])
def test_a_correction_says_when_armour_has_gone_with_its_use_spent(pia, hedda, is_handed_over):
    pia.do("wear-armour", hedda, weight="heavy")
    consequence, number = failed(pia, hedda, "skirmish", dice=[14, 14])
    pia.do("absorb", consequence, protection=hedda.armour.pk)
    if is_handed_over:
        pia.do("pass-armour", hedda.armour, to="stash")
    pia.do("amend", hedda, number, action="bargain")
    assert ("stays spent" in pia.read("card", number)) == is_handed_over
