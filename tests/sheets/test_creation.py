import json

from sheets.models import Character
from tests.seats import fresh

EIGHT_THROWS = [1, 1, 1, 6, 6, 6, 1, 2, 3, 2, 2, 3, 2, 3, 3, 3, 3, 3, 3, 3, 4, 3, 4, 4]


def test_the_server_rolls_3d6_in_order_and_logs_it(gm, pia):
    pia.do("roll-up", name="Wren", dice=EIGHT_THROWS)
    assert list(Character.objects.get().scores.values()) == [3, 18, 6, 7, 8, 9, 10, 11]
    assert "Skirmish 18 (6 6 6)" in gm.read("log")


def test_two_swaps_and_no_more(pia):
    pia.do("roll-up", name="Wren", dice=EIGHT_THROWS)
    wren = Character.objects.get()
    pia.do("swap", wren, pair=["smash", "skirmish"])
    pia.do("swap", wren, pair=["skirmish", "lore"])
    assert (fresh(wren).smash, fresh(wren).skirmish, fresh(wren).lore) == (18, 11, 3)
    assert "Both swaps" in pia.refusal("swap", wren, pair=["smash", "lore"])


def test_stress_boxes_and_saves_follow_from_class_and_level(pia):
    pia.do("type-in", name="Brannock", class_key="dwarf", level=9, smash=15)
    dwarf = Character.objects.get()
    assert (dwarf.stress_boxes, dwarf.martial, dwarf.smash) == (8, True, 15)
    assert list(dwarf.saves.values()) == [4, 6, 7, 5, 8, 7]


def test_a_character_typed_in_has_the_xp_that_its_level_takes(pia):
    for level in (0, 1, 3, 36):
        pia.do("type-in", name="Orsola", class_key="cleric", level=level)
    assert [each.xp for each in Character.objects.all()] == [0, 0, 3000, 700_000]


def test_only_the_name_is_required(pia):
    assert "Name" in pia.refusal("type-in")
    pia.do("type-in", name="Nobody")
    assert "Normal human" in pia.read("sheet", Character.objects.get())


def test_a_score_out_of_range_is_refused(pia):
    assert "Lore" in pia.refusal("type-in", name="Wren", lore=19)


def test_a_retried_creation_makes_one_character(pia):
    answers = [pia.do("roll-up", name="Wren", key="tap")["HX-Redirect"] for _ in range(2)]
    assert answers == [Character.objects.get().get_absolute_url()] * 2


CLASSIC = {"str": 15, "int": 9, "wis": 8, "dex": 12, "con": 12, "cha": 11}


def test_six_abilities_suggest_eight_actions_and_make_nothing(pia):
    event = json.loads(pia.post("suggest-actions", **CLASSIC)["HX-Trigger"])
    assert list(event["scarbook:fill"]["fields"].values()) == [14, 12, 12, 12, 15, 11, 10, 9]
    assert not Character.objects.exists()


def test_a_missing_or_impossible_ability_is_named(pia):
    assert "Wisdom" in pia.refusal("suggest-actions", **CLASSIC | {"wis": ""})
    assert "Strength" in pia.refusal("suggest-actions", **CLASSIC | {"str": 19})
    assert "Intelligence" in pia.refusal("type-in", name="Wren", str=15)


def test_abilities_stand_in_for_the_scores_left_empty(pia):
    pia.do("type-in", name="Wren", lore=17, **CLASSIC)
    assert list(Character.objects.get().scores.values()) == [14, 12, 12, 12, 15, 11, 10, 17]
