import pytest

from sheets.models import Character, HouseClass
from tests.seats import fresh


def test_a_level_is_previewed_then_applied_and_an_override_survives(pia, hedda):
    pia.edit(hedda, "wounds_save", 13)
    preview = pia.read("preview-class", hedda, class_key="fighter", level=4)
    for words in ("Stress boxes4 → 6", "Poison save 12 → 10", "your override stays"):
        assert words in preview
    pia.do("set-class", hedda, class_key="fighter", level=4)
    assert list(fresh(hedda).saves.values()) == [10, 12, 13, 11, 14, 13]


def test_xp_shows_the_way_and_offers_the_level(pia, hedda):
    assert "of 2,000 XP" in pia.read("sheet", hedda)
    assert "Level up" not in pia.read("sheet", hedda)
    pia.edit(hedda, "xp", 2000)
    assert "Level up" in pia.read("sheet", hedda)


def test_a_lost_level_shrinks_the_track_without_a_trauma(pia, hedda):
    pia.do("set-class", hedda, class_key="fighter", level=2)
    for _ in range(4):
        pia.do("mark-stress", hedda)
    pia.do("set-class", hedda, class_key="fighter", level=1)
    assert (fresh(hedda).stress, hedda.traumas.count()) == (3, 0)


def test_a_second_class_and_no_class_at_all(pia, hedda):
    pia.do("set-class", hedda, class_key="thief", level=2, place=1)
    assert "Fighter 1 / Thief 2" in pia.read("party")
    assert "already has" in pia.refusal("set-class", hedda, class_key="thief", place=2)
    for key in ("fighter", "thief"):
        pia.do("set-class", hedda, class_key=key, level=0)
    assert fresh(hedda).saves["wounds"] == 17


def test_a_class_of_the_gms_own(gm, pia, hedda):
    gm.do("add-house-class", name="Ranger")
    ranger = HouseClass.objects.get()
    parts = {"hit_die": 10, "saves_as": "dwarf", "casts_as": "cleric", "skills": "Track: 2, 3 in 6"}
    for field, value in parts.items():
        gm.edit(ranger, field, value)
    assert "“Track: often”" in gm.refusal("edit-houseclass", ranger, "skills", value="Track: often")
    pia.do("set-class", hedda, class_key=ranger.code, level=4)
    assert list(fresh(hedda).saves.values()) == [6, 8, 10, 7, 10, 11]
    assert "Track 3 in 6" in pia.read("sheet", hedda)
    assert "0 of 2 slots" in pia.read("spells", hedda)
    assert "Hedda still has" in gm.refusal("remove-house-class", ranger)


def test_a_new_class_leaves_a_bonus_and_a_tick_that_were_set_by_hand(otto, nettle):
    otto.edit(nettle, "xp_bonus", 25)
    otto.edit(nettle, "martial", "true")
    otto.do("set-class", nettle, class_key="cleric", place=1)
    assert (fresh(nettle).xp_bonus, fresh(nettle).martial) == (25, True)


def test_a_tick_set_by_hand_outlasts_a_class_that_comes_and_goes(otto, nettle):
    otto.edit(nettle, "martial", "true")
    assert "Nettle Martial: no → yes" in otto.read("log")
    for level in (1, 0):
        otto.do("set-class", nettle, class_key="fighter", place=1, level=level)
    assert fresh(nettle).martial


def test_a_class_made_martial_later_reaches_its_characters(gm, pia, hedda):
    gm.do("add-house-class", name="Ranger")
    ranger = HouseClass.objects.get()
    pia.do("set-class", hedda, class_key=ranger.code)
    assert fresh(hedda).weapon_bonus == 0
    gm.edit(ranger, "martial", "true")
    assert fresh(hedda).weapon_bonus == 1


def test_the_xp_bonus_follows_a_score_unless_it_is_overridden(pia):
    pia.do("type-in", name="Wren", class_key="fighter", smash=9, climb=9)
    wren = Character.objects.get()
    for field, value, bonus in (
        ("smash", 16, 10),
        ("xp_bonus", 0, 0),
        ("smash", 13, 0),
        ("xp_bonus", "", 5),
    ):
        pia.edit(wren, field, value)
        assert fresh(wren).xp_bonus == bonus
    assert "XP bonus: " in pia.refusal("edit-character", wren, "xp_bonus", value=101)


@pytest.mark.parametrize(("tick", "xp"), [({}, 4100), ({"drain": "on"}, 3000)])
def test_a_lost_level_is_not_offered_back_until_more_xp_is_earned(pia, hedda, tick, xp):
    pia.edit(hedda, "xp", 4100)
    pia.do("set-class", hedda, class_key="fighter", level=3)
    loss = {"class_key": "fighter", "level": 2, **tick}
    assert "XP falls from 4,100 to 3,000" in pia.read("preview-class", hedda, **loss)
    pia.do("set-class", hedda, **loss)
    assert fresh(hedda).xp == xp
    assert "Level up" not in pia.read("sheet", hedda)
    pia.edit(hedda, "xp", "+1000")
    assert "Level up" in pia.read("sheet", hedda)
