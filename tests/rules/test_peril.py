import random

from rules import foes, forecast, peril, stress
from rules.forecast import MELEE, Band, Fighter, SeededDice, Verdict
from rules.saves import Target, wounds_save


def test_a_glance_is_within_a_step_of_the_forecast():
    source, dice, gaps = random.Random(1), SeededDice(2), []
    steps = {**{each: n for n, each in enumerate(peril.VERDICTS)}, Verdict.HOPELESS: 3}
    for _ in range(60):
        level, size, hit_dice = source.randint(1, 8), source.randint(3, 6), source.randint(1, 7)
        save, track = Target(wounds_save(6, level)), stress.Track(stress.boxes_at(level))
        party = [Fighter(dict.fromkeys(MELEE, 13), save, track, 2, level=level)] * size
        scores = dict.fromkeys(MELEE, foes.score(hit_dice))
        count, attacks, armour = source.randint(1, 8), source.randint(1, 2), source.randint(0, 2)
        band = Band(count, scores, hit_dice, attacks, armour, 9, hit_dice)
        played = forecast.outlook(party, [band], dice, 40).verdict
        gaps.append(abs(steps[played] - steps[peril.at_a_glance([level] * size, [band])]))
    assert max(gaps) <= 1
    assert gaps.count(0) > 0.6 * len(gaps)
