from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import forecast
from rules.actions import Action
from rules.dice import ScriptedDice
from rules.forecast import MELEE, Band, Estimate, Fighter, SeededDice
from rules.saves import Target
from rules.stakes import Danger, Effect, Stakes
from rules.stress import Track
from rules.wounds import Severity, Wound

HEDDA = Fighter(dict.fromkeys(MELEE, 15), Target(15), Track(4))
ALLY = replace(HEDDA, track=None)
BATTERED = (Wound(2, Severity.SERIOUS), Wound(3, Severity.SERIOUS))
CLEAN, MIXED, FAIL = [1, 20], [1, 1], [20, 1]


def band(count=1, score=11, hits=1, **more):
    return Band(count, dict.fromkeys(MELEE, score), hits, **more)


def scripted(party, bands, faces):
    """Two fights is the fewest, so the same one is played twice."""
    dice = ScriptedDice(faces * 2)
    found = forecast.outlook(party, bands, dice, fights=2)
    assert not dice.faces
    return found


def exact_duel(threshold, score, hits, armour, save, boxes):
    """A Markov chain in fractions, written from the game's text with nothing from `rules`."""
    succeeds, holds = Fraction(threshold - 1, 20), Fraction(score - 1, 20)
    clean, fail = succeeds * (1 - holds), (1 - succeeds) * holds
    saved = Fraction(21 - save, 20)
    totals = Counter()

    def pay(marked, cost, p):
        totals["stress"] += cost * p
        if marked + cost < boxes:
            return [(marked + cost, p)]
        totals["traumas"] += p
        return [(max(0, boxes - d6), p / 6) for d6 in range(1, 7)]

    def blow(armour, marked, wounds, p):
        if armour:
            yield (armour - 1, marked, wounds), p
            return
        unsaved = [(marked, p)]
        for cost in [1, 2] if wounds == 2 else [1] if marked + 1 < boxes else []:
            paid = [after for marked, p in unsaved for after in pay(marked, cost, p)]
            yield from (((0, marked, wounds), p * saved) for marked, p in paid)
            unsaved = [(marked, p * (1 - saved)) for marked, p in paid]
        for marked, p in unsaved:
            totals["wounds"] += p
            yield (0, marked, wounds + 1), p

    states = {(hits, (armour, 0, 0)): Fraction(1)}
    for _ in range(30):
        following = Counter()
        for (left, sheet), p in states.items():
            totals["rounds"] += p
            for hit, hurt, q in [(1, False, clean), (1, True, 1 - clean - fail), (0, True, fail)]:
                for after, r in blow(*sheet, p * q) if hurt else [(sheet, p * q)]:
                    if after[2] == 3:
                        totals["death"] += r
                    elif left > hit:
                        following[left - hit, after] += r
        states = following
    return totals


@pytest.mark.parametrize(("score", "hits", "armour"), [(14, 4, 1), (17, 7, 3)])
def test_one_on_one_agrees_with_the_exact_answer(score, hits, armour):
    exact = exact_duel(15, score, hits, armour, save=15, boxes=4)
    duel = [replace(HEDDA, armour=armour)], [band(1, score, hits)]
    found = forecast.outlook(*duel, SeededDice(1), fights=10_000)
    assert 0.1 < exact["death"] < 0.9
    for name in ("death", "wounds", "traumas", "stress", "rounds"):
        estimate = getattr(found, name)
        # 1.7 times the 95% error is a 99.9% one, since ten figures are compared.
        assert abs(estimate.value - exact[name]) < 1.7 * estimate.error < 0.1, name
    assert found.wipe_out == found.death == found.deaths[0]


def test_the_stated_error_holds_the_exact_answer_about_95_times_in_100():
    exact = exact_duel(15, 14, 4, 0, save=15, boxes=4)
    runs = [forecast.outlook([HEDDA], [band(1, 14, 4)], SeededDice(n), 50) for n in range(200)]
    for name in ("death", "stress"):
        estimates = [getattr(run, name) for run in runs]
        assert 180 <= sum(each.low <= exact[name] <= each.high for each in estimates) <= 198


def test_what_never_happened_is_not_called_impossible():
    assert Estimate.of_chance([False] * 200).high == pytest.approx(0.0188, abs=1e-4)


def test_a_foe_that_goes_down_lands_its_blow_and_armour_goes_first():
    found = scripted([replace(ALLY, armour=1)], [band(armour=1)], MIXED + MIXED)
    assert (found.rounds.value, found.wounds.value, found.stress.value) == (2, 1, 0)


def test_unopposed_attacks_hit_and_can_kill_outright():
    found = scripted([ALLY], [band(attacks=9)], [*CLEAN, 1])
    assert (found.wounds.value, found.wipe_out.value) == (3, 1)


def test_the_last_box_is_kept_for_a_blow_that_would_fell():
    frayed = replace(HEDDA, track=Track(4, 3))
    assert scripted([frayed], [band()], MIXED).stress.value == 0
    found = scripted([replace(frayed, block=BATTERED)], [band()], [*MIXED, 1, 6, 20])
    assert (found.stress.value, found.traumas.value, found.fall.value) == (3, 1, 0)


def test_the_dying_live_with_a_trauma_if_anyone_stands():
    found = scripted([replace(ALLY, block=BATTERED), HEDDA], [band()], FAIL + CLEAN)
    assert (found.fall.value, found.death.value, found.traumas.value) == (1, 0, 1)


def test_foes_that_break_leave_the_fight():
    found = scripted([replace(HEDDA, armour=3)], [band(4, morale=7)], [*CLEAN, 1, 4, 4])
    assert (found.rounds.value, found.wounds.value) == (1, 0)


def test_one_kinds_death_shakes_the_whole_side():
    side = [band(), band(morale=7)]
    found = scripted([replace(HEDDA, armour=3)], side, [*CLEAN, 1, 4, 4])
    assert found.rounds.value == 1


def test_a_first_death_that_halves_the_side_is_one_check():
    holds = [3, 4]
    found = scripted([replace(HEDDA, armour=3)], [band(2, morale=7)], [*CLEAN, 1, *holds, *CLEAN])
    assert found.rounds.value == 2


def test_a_fighter_picks_the_action_that_the_foe_is_worst_against():
    clumsy = Band(1, {**dict.fromkeys(MELEE, 18), Action.SNEAK: 5}, 1)
    assert forecast.best_roll(HEDDA, clumsy)[1].number == 5


def test_an_endless_fight_is_cut_short_and_played_fewer_times():
    found = forecast.outlook([HEDDA] * 6, [band(9, hits=100, attacks=0)], SeededDice(1), 100)
    assert (found.undecided.value, found.rounds.value, found.wounds.value) == (1, 30, 0)
    assert found.fights < 50


def test_danger_grows_with_the_foes():
    found = forecast.forecast([HEDDA] * 3, [band(4)])
    assert [each.foes for each in found.growth] == [1, 2, 3, 4, 6, 8]
    assert found.growth[3] is found.prepared
    wounds = [each.wounds.value for each in found.growth]
    assert wounds[2:] == sorted(wounds[2:])
    assert found.growth[0].death.high < found.growth[-1].death.low


@settings(max_examples=50)
@given(st.lists(st.integers(1, 100), min_size=1, max_size=6))
def test_every_size_on_the_chart_keeps_the_mix(counts):
    bands = [band(count, hits=place + 1) for place, count in enumerate(counts)]
    sizes = forecast.sizes(sum(counts))
    assert sum(counts) in sizes
    assert sizes == sorted(set(sizes))
    for size in sizes:
        resized = forecast.resized(bands, size)
        assert sum(each.count for each in resized) == size
        for each in resized:
            assert abs(each.count - counts[each.hits - 1] * size / sum(counts)) < 1


def test_extra_effect_lands_two_hits_and_each_use_of_armour_stops_one():
    found = scripted([replace(ALLY, level=5)], [band(armour=3, hit_dice=1)], CLEAN + CLEAN)
    assert found.rounds.value == 2


def test_a_far_greater_foe_is_hurt_only_by_a_push_and_fells_with_one_blow():
    dragon = band(hit_dice=10)
    assert scripted([HEDDA], [dragon], CLEAN).stress.value == 1
    found = scripted([ALLY], [dragon], CLEAN + FAIL)
    assert (found.wounds.value, found.wipe_out.value, found.verdict) == (1, 1, "hopeless")


def test_standing_stakes_come_before_those_from_hit_dice():
    tame = band(hit_dice=10, stakes=Stakes(Effect.NORMAL, Danger.MINOR))
    assert scripted([ALLY], [tame], MIXED).verdict == "costly"


def test_foes_out_of_reach_wait_their_turn():
    dice = ScriptedDice([*CLEAN, 1, 1, *CLEAN, 1, 1, *CLEAN] * 2)
    found = forecast.outlook([ALLY], [band(3)], dice, fights=2, reach=1)
    assert (found.rounds.value, found.wounds.value, found.verdict) == (3, 0, "easy")
