"""How a fight would go, at a glance: a formula for a list of rooms, where a forecast is too slow.

Its constants are fitted to the forecast's verdicts, and a test holds it to them.
"""

from bisect import bisect_right
from collections.abc import Sequence

from rules.forecast import Band, Verdict
from rules.stakes import Danger, Effect

HITS_A_ROLL = {Effect.NONE: 0.5, Effect.PARTIAL: 0.5, Effect.NORMAL: 1, Effect.EXTRA: 2}
WEIGHT = {Danger.MINOR: 0.5, Danger.RISKY: 1, Danger.GRAVE: 2}
TRIES = 4
LIMITS = (1, 7.5, 26)
VERDICTS = (Verdict.EASY, Verdict.COSTLY, Verdict.DANGEROUS, Verdict.DEADLY)


def at_a_glance(levels: Sequence[int], bands: Sequence[Band]) -> Verdict:
    """How long the foes last, times the blows that each character faces meanwhile."""
    level = round(sum(levels) / len(levels))
    rolls = blows = 0.0
    for band in bands:
        stakes = band.stakes_at(level)
        rolls += band.count * max(1, (band.hits + band.armour) / HITS_A_ROLL[stakes.likely_effect])
        blows += band.count * band.fronts * WEIGHT[stakes.likely_danger]
    strain = (1 + TRIES * rolls / len(levels)) * blows / len(levels)
    return VERDICTS[bisect_right(LIMITS, strain)]
