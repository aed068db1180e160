from fractions import Fraction

import pytest
from icepool import d20

from rules import rolls
from rules.dice import ScriptedDice, secure_dice
from rules.rolls import Opposition, Outcome
from rules.stakes import Danger, Effect, Push, Stakes


@pytest.mark.parametrize(
    ("score", "opposition", "percentages"),
    [
        (11, None, ("25", "50", "25")),
        (18, None, ("72.25", "25.5", "2.25")),
        (14, Opposition(10), ("35.75", "48.5", "15.75")),
        (14, Opposition(18), ("9.75", "60.5", "29.75")),
        (14, Opposition(16, is_save=True), ("48.75", "42.5", "8.75")),
    ],
)
def test_the_odds_of_clean_mixed_and_fail(score, opposition, percentages):
    assert list(rolls.odds(score, opposition).values()) == [Fraction(p) / 100 for p in percentages]


@pytest.mark.parametrize("score", range(2, 20))
def test_the_odds_agree_with_icepool_for_every_pair_of_scores(score):
    second_dice = {None: d20 < score}
    for number in range(1, 21):
        second_dice[Opposition(number)] = d20 >= number
        second_dice[Opposition(number, is_save=True)] = d20 < number
    for opposition, second in second_dice.items():
        wins = (d20 < score) + second
        assert list(rolls.odds(score, opposition).values()) == [
            wins.probability(count) for count in (2, 1, 0)
        ]


@pytest.mark.parametrize(
    ("faces", "outcome"),
    [((13, 10), "clean"), ((13, 9), "mixed"), ((14, 10), "mixed"), ((14, 9), "fail")],
)
def test_fourteen_against_ten(faces, outcome):
    assert rolls.roll(14, Opposition(10), ScriptedDice(faces)).outcome is Outcome(outcome)


def test_a_push_moves_one_stake_one_step():
    stakes = Stakes(Effect.NONE, Danger.GRAVE)
    assert stakes.pushed(Push.EFFECT) == Stakes(Effect.PARTIAL, Danger.GRAVE)
    assert stakes.pushed(Push.CONSEQUENCE) == Stakes(Effect.NONE, Danger.RISKY)


def test_no_push_goes_past_extra_or_below_minor():
    assert not any(map(Stakes(Effect.EXTRA, Danger.MINOR).allows, Push))


def test_stakes_as_spoken_count_as_normal_and_risky():
    assert Stakes().pushed(Push.EFFECT).effect is Effect.EXTRA
    assert Stakes().severity == "serious"


def test_secure_dice_show_every_face_and_no_other():
    assert set(secure_dice().roll(20, 4000)) == set(range(1, 21))
