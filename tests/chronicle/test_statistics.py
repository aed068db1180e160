import pytest

from campaigns.journal.models import GameSession
from scarbook.chronicle.statistics import chi_squared_tail, gather
from tests.fights import add_foe


def test_an_empty_campaign_says_so(pia):
    assert pia.read("statistics").count("None so far.") == 6


def test_outcomes_stand_beside_the_sum_of_each_rolls_odds(pia, hedda, nettle, otto):
    pia.do("roll", hedda, action="smash", dice=[1, 2])  # 13 faces in 20 succeed
    otto.do("roll", nettle, action="smash", dice=[1, 20])  # 8 do
    pia.do("roll", hedda, action="smash", dice=[20, 20])
    pia.undo()
    pia.do("save", hedda, which="wounds", dice=[15])
    page = pia.read("statistics")
    assert "Clean 1 0.6 50% Mixed 1 0.9 50% Fail 0 0.5 0%" in page
    assert "Made 1 0.3 100% Failed 0 0.7 0%" in page
    assert "From 7 dice." in page


def test_a_roll_counts_once_by_its_standing_reading_in_its_own_session(gm, pia, hedda):
    pia.do("roll", hedda, action="smash", dice=[13, 13])
    roll, first = pia.latest, GameSession.objects.get()
    gm.do("end-session", first)
    gm.do("start-session")
    pia.do("amend", hedda, roll.number, action="sneak")
    assert "Fail 1" in pia.read("session-statistics", first)
    assert pia.read("session-statistics", GameSession.objects.first()).count("None so far.") == 6
    found = gather(pia.member)
    assert (found.outcomes, found.faces) == ({"fail": 1}, {13: 2})
    assert list(found.thresholds) == [(hedda.sneak, None)]
    pia.undo()
    assert gather(pia.member).outcomes == {"clean": 1}


def test_stress_wounds_and_traumas(pia, hedda):
    consequence = pia.fail_a_roll(hedda, push="effect")
    pia.do("resist", consequence, dice=[1])
    pia.do("save", hedda, which="poison", dice=[1])
    pia.do("mark-stress", hedda)
    failed = pia.latest.number - 1
    pia.do("save-again", hedda, failed, dice=[1, 4])
    pia.do("take", consequence, taken_as="serious")
    for _ in range(3):
        pia.do("add-wound", hedda, severity="serious")
    pia.do("add-trauma", hedda, words="Haunted")
    found = gather(pia.member)
    assert found.stress == {"push": 1, "resist": 1, "reroll": 2, "by_hand": 1}
    assert found.wounds == {"serious": 2, "critical": 1, "no_box": 1}
    assert found.traumas == {"stress": 1, "other": 1}
    assert "Re-rolls 2 40%" in pia.read("statistics")


def test_every_d20_of_the_servers_counts_and_no_other_die(gm, pia, otto, hedda, nettle):
    pia.do("throw", text="2d20+d6", dice=[3, 4, 5])
    gm.do("fortune", score=11, count=1, dice=[6])
    pia.do("challenge", hedda, rival=nettle.pk, action="climb")
    otto.do("answer", nettle.challenges.get(), action="climb", dice=[7, 8])
    pia.do("roll", hedda, action="smash", face=[1, 2])
    found = gather(pia.member)
    assert sorted(found.faces.elements()) == [3, 4, 6, 7, 8]
    assert found.outcomes == {"clean": 1}


def test_secret_rolls_and_hidden_scores_count_for_the_gm_alone(gm, pia, hedda):
    troll = add_foe(gm, "Troll", score_hidden="on")
    pia.do("roll", hedda, action="smash", against=troll.figures.first().key, dice=[20, 20])
    gm.do("throw", text="d20", secret="on")
    theirs, whole = pia.read("statistics"), gm.read("statistics")
    assert "1 roll against a hidden score is left out." in theirs
    assert "Mixed" not in theirs
    assert "From 2 dice." in theirs
    assert "Mixed 1" in whole
    assert "From 3 dice." in whole


@pytest.mark.parametrize(
    ("faces", "reading"),
    [
        ([20] * 80, "Too few to judge."),
        ([*range(1, 21)] * 5, "They look fair."),
        ([*range(1, 21)] * 4 + [1, 2] * 10, "Uneven, but it happens."),
        ([*range(1, 11)] * 10, "They do not look fair."),
    ],
)
def test_the_dice_are_judged_in_plain_words(pia, faces, reading):
    for start in range(0, len(faces), 20):
        pia.do("throw", text="20d20", dice=faces[start : start + 20])
    assert reading in pia.read("statistics")


@pytest.mark.parametrize(("value", "tail"), [(0, 1), (18.338, 0.5), (30.144, 0.05), (43.82, 0.001)])
def test_the_tail_agrees_with_the_chi_squared_table(value, tail):
    assert chi_squared_tail(value) == pytest.approx(tail, rel=1e-3)


def test_a_live_change_redraws_the_frame_and_not_the_figures(pia, hedda):
    whole = pia.get("statistics").text
    assert 'id="bar"' in whole
    assert "Graveyard" in whole
    pia.do("add-wound", hedda, severity="critical")
    change = pia.read("statistics", since=0)
    assert "1 dying" in change
    assert "Action rolls" not in change
