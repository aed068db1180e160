import pytest

from rules.bx.classes import CLASSES, NORMAL_HUMAN
from rules.classes import Calling, best_saves, stress_boxes
from rules.saves import Needs, Save, Target, wounds_save


@pytest.mark.parametrize(
    ("keys", "by_band"),
    [
        (("magic-user", "thief"), (15, 13, 11)),
        (("cleric", "elf", "halfling"), (15, 12, 9)),
        (("fighter", "dwarf"), (15, 11, 7)),
    ],
)
def test_the_wounds_save_follows_the_hit_die(keys, by_band):
    expected = [number for number in by_band for _ in range(3)] + [by_band[-1]] * 5
    for key in keys:
        assert [Calling(CLASSES[key], n).saves[Save.WOUNDS] for n in range(1, 15)] == expected


def test_a_die_above_d8_uses_the_d8_row():
    assert wounds_save(12, 4) == 11


def test_saves_come_in_the_order_poison_petrify_blast_wands_spells_wounds():
    assert list(Calling(CLASSES["cleric"], 4).saves.values()) == [11, 14, 16, 12, 15, 12]
    assert list(Calling(NORMAL_HUMAN, 0).saves.values()) == [14, 16, 17, 15, 18, 17]


def test_several_classes_give_the_best_of_each_save_and_the_highest_level():
    callings = [Calling(CLASSES["fighter"], 4), Calling(CLASSES["magic-user"], 6)]
    assert list(best_saves(callings).values()) == [10, 11, 13, 11, 12, 11]
    assert stress_boxes(callings) == 7


@pytest.mark.parametrize(
    ("needs", "faces"),
    [(Needs.AT_OR_OVER, [15, 16]), (Needs.OVER, [16]), (Needs.UNDER, [14])],
)
def test_what_meets_fifteen(needs, faces):
    assert [face for face in (14, 15, 16) if Target(15, needs).met_by(face)] == faces
