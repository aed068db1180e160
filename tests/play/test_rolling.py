import pytest

from campaigns.journal.models import Entry
from tests.seats import fresh, text


def test_the_tray_shows_the_odds_in_whole_percents(pia, hedda):
    tray = pia.read("attempt", hedda, action="smash", against="score", opposing=10)
    assert "Clean 36% Mixed 48% Fail 16%" in tray.replace("%", "% ").replace("  ", " ")


def test_the_card_shows_both_dice_against_their_thresholds(pia, hedda):
    card = text(pia.do("roll", hedda, action="smash", against="score", opposing=10, dice=[13, 9]))
    for words in ("13 is under 14", "The foe holds", "9 is under 10", "Mixed", "Open consequence"):
        assert words in card


def test_a_clean_roll_opens_no_consequence(pia, hedda):
    assert "Clean" in text(pia.do("roll", hedda, action="smash", dice=[1, 13]))
    assert not hedda.consequences.exists()


def test_a_weapon_helps_only_a_martial_character(pia, hedda, otto, nettle):
    assert "14 is under 15" in text(
        pia.do("roll", hedda, action="smash", weapon="on", dice=[14, 1])
    )
    card = otto.do("roll", nettle, action="smash", weapon="on", dice=[9, 1])
    assert "9 is not under 9" in text(card)


def test_a_push_costs_one_stress_and_lowers_the_wound(pia, hedda):
    consequence = pia.fail_a_roll(hedda, danger="grave", push="consequence")
    assert (consequence.severity, fresh(hedda).stress) == ("serious", 1)


def test_a_push_with_the_last_box_still_happens_and_is_announced(pia, hedda):
    for _ in range(3):
        pia.do("mark-stress", hedda)
    card = text(pia.do("roll", hedda, action="smash", push="effect", dice=[1, 1, 2]))
    assert "Effect: Extra" in card
    assert "Hedda gains a trauma" in card
    assert (fresh(hedda).stress, hedda.traumas.count()) == (2, 1)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"effect": "extra", "push": "effect"}, "past Extra"),
        ({"against": "score", "opposing": "ten"}, "Opposing score: Enter a whole number"),
        ({"words": "x" * 121}, "at most 120"),
        ({"action": "fly"}, "Action"),
    ],
)
def test_a_bad_roll_is_refused_with_its_cause(pia, hedda, given, cause):
    assert cause in pia.refusal("roll", hedda, **{"action": "smash", **given})


def test_a_retried_roll_is_rolled_and_charged_once(pia, hedda):
    first = pia.do("roll", hedda, action="smash", push="effect", key="tap", dice=[2, 3])
    again = pia.do("roll", hedda, action="smash", push="effect", key="tap", dice=[19, 19])
    assert text(again) == text(first)
    assert (Entry.objects.count(), fresh(hedda).stress) == (1, 1)


def test_a_changed_score_does_not_rewrite_history(pia, hedda):
    pia.do("roll", hedda, action="smash", dice=[13, 13])
    pia.edit(hedda, "smash", 5)
    assert "13 is under 14" in pia.read("log")
