import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import stress
from rules.dice import ScriptedDice
from rules.stress import Payment, Track


@pytest.mark.parametrize(("level", "boxes"), [(1, 4), (2, 5), (3, 5), (9, 8), (14, 11)])
def test_four_boxes_and_one_more_at_every_even_level(level, boxes):
    assert stress.boxes_at(level) == boxes


def test_marking_the_last_box_brings_a_trauma_and_clears_a_d6():
    assert stress.pay(Track(4, 3), 1, ScriptedDice([2])) == Payment(Track(4, 2), refill=2)


def test_a_cost_of_two_with_one_box_left_is_forgiven():
    assert stress.pay(Track(4, 3), 2, ScriptedDice([6])) == Payment(Track(4, 0), refill=6)


def test_a_lost_level_leaves_one_box_free():
    assert Track(5, 4).resized(4) == Track(4, 3)


@given(st.integers(4, 11), st.lists(st.tuples(st.integers(0, 2), st.integers(1, 6))))
def test_a_track_is_never_left_full(boxes, payments):
    track = Track(boxes)
    for cost, face in payments:
        track = stress.pay(track, cost, ScriptedDice([face])).track
        assert 0 <= track.marked < boxes
