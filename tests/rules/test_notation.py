import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import notation
from rules.dice import RandomDice, ScriptedDice
from rules.notation import Mistake


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("d20", [17], 17),
        ("3d6+2", [1, 2, 3], 8),
        ("4d6kh3", [6, 1, 4, 4], 14),
        ("2d20kl1", [15, 3], 3),
        ("2D6 - 1", [3, 4], 6),
        ("d%", [100], 100),
        ("3d6x10", [1, 2, 3], 60),
        ("1d4 × 100 − d6", [2, 5], 195),
        ("2d6 kobolds", [1, 1], 2),
        ("d4 xorns", [3], 3),
        ("1d4 × 1,000", [3], 3000),
        ("1d4x1.000 mo", [3], 3000),
        ("2d6 x 100gp", [3, 4], 700),
        ("(1d4+1)x10", [2], 30),
        ("100 - ( d4 - 1 ) * 10", [3], 80),
        ("10 × 2d6", [1, 2], 30),
        ("2d6x10'", [1, 2], 30),
        ("d00", [100], 100),
    ],
)
def test_dice_as_people_type_them(text, faces, total):
    assert notation.throw(notation.parse(text)[0], ScriptedDice(faces)).total == total


@pytest.mark.parametrize(
    ("text", "fault", "at"),
    [
        ("3d", "sides", 2),
        ("d1001", "sides", 1),
        ("2d6+", "expected_dice", 4),
        ("2d6 3", "expected_sign", 4),
        ("2d6 d8", "expected_sign", 4),
        ("0d6", "count", 0),
        ("60d6+41d6", "count", 5),
        ("2d6kh3", "kept", 5),
        ("d6x", "number", 3),
        ("7", "no_dice", 0),
        ("(1d4+1 x10", "bracket", 10),
        ("60d6+(40d6+d6)", "count", 11),
        ("(d6x1000)x10000", "number", 0),
        ("d6" * 61, "length", 120),
    ],
)
def test_a_mistake_is_pointed_at(text, fault, at):
    with pytest.raises(Mistake) as raised:
        notation.parse(text)
    assert (raised.value.fault, raised.value.at) == (fault, at)


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [("1,200", [], 1200), ("2-8", [4, 3], 7), ("2-5 orcs", [4], 5), ("10-1d4", [3], 7)],
)
def test_an_amount_is_a_number_a_range_or_dice(text, faces, total):
    assert notation.amount(text, ScriptedDice(faces)) == total


@given(st.text("0123456789dDkhlx%+-* ²(),", max_size=14))
def test_any_text_is_rolled_within_the_limits_or_pointed_at(text):
    try:
        at, dice = 0, notation.throw(notation.parse(text)[0], RandomDice(random.Random(1))).dice
    except Mistake as mistake:
        at, dice = mistake.at, ()
    assert 0 <= at <= len(text)
    assert len(dice) <= notation.MOST_DICE
