"""What an encounter would likely do to a party, found by playing it out many times.

Only the choices are made here: who attacks whom, and when to resist. Rolls, saves, stress, wounds
and morale are the functions of real play. The forecast's page words these choices for the GM.
"""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from statistics import NormalDist, fmean

from rules import armour, consequences, foes, rolls, saves, stress, wounds
from rules.actions import Action
from rules.dice import Dice, Why
from rules.rolls import Opposition, Outcome
from rules.stakes import Stakes
from rules.wounds import Severity

MELEE = (Action.SMASH, Action.SKIRMISH, Action.SNEAK)
HITS = foes.HITS[Stakes().likely_effect]
SEVERITY = Stakes().severity
ARMOUR_COST = armour.cost_to_absorb(effective=False)

FIGHTS = 1000
CHART_FIGHTS = 200
STEPS_A_FIGHT = 50
"""When fights take more rolls and blows than this, fewer are played."""
MOST_ROUNDS = 30
MOST_ATTACKS = 1000
CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


@dataclass(frozen=True)
class Fighter:
    """A character or an ally, as the fight begins."""

    thresholds: Mapping[Action, int]
    save: saves.Target
    track: stress.Track | None
    """An ally has none."""
    armour: int = 0
    block: tuple[wounds.Wound, ...] = ()


@dataclass(frozen=True)
class Band:
    """Foes of one kind."""

    count: int
    scores: Mapping[Action, int]
    hits: int
    attacks: int = 1
    armour: int = 0
    morale: int = foes.NEVER_BREAKS

    @property
    def fronts(self) -> int:
        """How many characters each one keeps busy. Even a harmless foe is somebody's target."""
        return max(1, self.attacks)


def best_roll(fighter: Fighter, band: Band) -> tuple[int, Opposition]:
    choices = [(fighter.thresholds[each], Opposition(band.scores[each])) for each in MELEE]
    return max(choices, key=lambda choice: rolls.odds(*choice)[Outcome.CLEAN])


class Combatant:
    """A fighter in the course of one fight."""

    def __init__(self, fighter: Fighter, attempts: Sequence[tuple[int, Opposition]]) -> None:
        self.attempts = attempts
        self.save, self.track, self.armour = fighter.save, fighter.track, fighter.armour
        self.block = list(fighter.block)
        self.next_wound = wounds.suffer(self.block, SEVERITY)
        self.down = self.dead = False
        self.wounds = self.stress = self.traumas = 0

    def face_blow(self, dice: Dice) -> None:
        if self.armour >= ARMOUR_COST:
            self.armour -= ARMOUR_COST
            return
        wound = self.next_wound
        desperate = wound is None or wound.severity is Severity.CRITICAL
        if self.resists(dice, desperate=desperate):
            return
        self.down = desperate
        if wound is None:
            self.dead = True
        else:
            self.wounds += 1
            self.block.append(wound)
            self.next_wound = wounds.suffer(self.block, SEVERITY)

    def resists(self, dice: Dice, *, desperate: bool) -> bool:
        """A trauma or a re-roll is worth it only against a blow that would fell them."""
        failed = 0
        while self.track and (cost := consequences.save_cost(hard=True, failed=failed)):
            if not desperate and (failed or self.track.runs_out(cost)):
                break
            roll = saves.roll(self.save, dice)
            payment = stress.pay(self.track, cost, dice)
            self.track = payment.track
            self.stress += cost
            self.traumas += payment.refill is not None
            if roll.succeeds:
                return True
            failed += 1
        return False


class Mob:
    """A band in the course of one fight."""

    def __init__(self, place: int, band: Band) -> None:
        self.place, self.band = place, band
        self.standing = [band.hits + HITS * (band.armour // ARMOUR_COST)] * band.count
        """The hits that each can still take, counting those that its armour will soak."""


def fronts(mobs: Sequence[Mob]) -> Iterator[tuple[Mob, int]]:
    for mob in mobs:
        for figure in range(len(mob.standing)):
            yield from [(mob, figure)] * mob.band.fronts


@dataclass
class Fight:
    party: list[Combatant]
    mobs: list[Mob]
    rounds: int = 0
    steps: int = 0
    fallen: int = 0
    checks: int = 0

    def __post_init__(self) -> None:
        self.side = sum(mob.band.count for mob in self.mobs)

    @property
    def standing(self) -> list[Combatant]:
        return [each for each in self.party if not each.down]

    def play(self, dice: Dice) -> None:
        self.steps += len(self.party)
        while self.mobs and self.rounds < MOST_ROUNDS and (standing := self.standing):
            self.play_round(standing, dice)
        # The dying are tended if anybody is left to do it.
        tended = bool(self.standing)
        for each in self.party:
            if each.down and not each.dead:
                each.traumas += tended
                each.dead = not tended

    def play_round(self, standing: list[Combatant], dice: Dice) -> None:
        """All at once: whoever stood when the round began lands their blow."""
        self.rounds += 1
        attacks = sum(len(mob.standing) * mob.band.attacks for mob in self.mobs)
        unopposed = max(0, attacks - len(standing))
        self.steps += len(standing) + len(self.mobs) + unopposed
        for each, (mob, figure) in zip(standing, cycle(fronts(self.mobs))):
            outcome = rolls.roll(*each.attempts[mob.place], dice).outcome
            if outcome.has_effect:
                mob.standing[figure] -= HITS
            if outcome.has_consequence and mob.band.attacks:
                each.face_blow(dice)
        if unopposed:
            (first,) = dice.roll(len(standing))
            for blow in range(first, first + unopposed):
                if not (target := standing[blow % len(standing)]).dead:
                    target.face_blow(dice)
        self.end_round(dice)

    def end_round(self, dice: Dice) -> None:
        """The whole side's losses call for morale, and each kind rolls on its own score."""
        for mob in self.mobs:
            survivors = [left for left in mob.standing if left > 0]
            self.fallen += len(mob.standing) - len(survivors)
            mob.standing = survivors
        due = foes.morale_checks_due(self.fallen, self.side)
        if due > self.checks:
            self.checks = due
            for mob in self.mobs:
                if mob.standing and not foes.check_morale(mob.band.morale, dice).holds:
                    mob.standing = []
        self.mobs = [mob for mob in self.mobs if mob.standing]


@dataclass(frozen=True)
class Estimate:
    """A figure, and the range that sampling leaves for it."""

    value: float
    low: float
    high: float

    @classmethod
    def of_chance(cls, happened: Sequence[float]) -> "Estimate":
        """Wilson's interval, which does not call a thing impossible for never having seen it."""
        share, spread = fmean(happened), _Z**2 / len(happened)
        middle = (share + spread / 2) / (1 + spread)
        half = math.sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
        return cls(share, max(0, middle - half), min(1, middle + half))

    @classmethod
    def of_mean(cls, values: Sequence[float]) -> "Estimate":
        mean = fmean(values)
        half = _Z * math.sqrt(fmean([(each - mean) ** 2 for each in values]) / (len(values) - 1))
        return cls(mean, mean - half, mean + half)

    @property
    def error(self) -> float:
        return (self.high - self.low) / 2


@dataclass(frozen=True)
class Outlook:
    """What one number of foes does. Wounds, traumas and stress are the whole party's."""

    foes: int
    fights: int
    fall: Estimate
    """Somebody is dying or dead."""
    death: Estimate
    wipe_out: Estimate
    undecided: Estimate
    wounds: Estimate
    traumas: Estimate
    stress: Estimate
    rounds: Estimate
    deaths: list[Estimate]
    """Each fighter's own chance."""


def outlook(party: Sequence[Fighter], bands: Sequence[Band], dice: Dice, fights: int) -> Outlook:
    bands = sorted(bands, key=lambda band: not band.attacks)  # the harmless can wait
    attempts = [[best_roll(fighter, band) for band in bands] for fighter in party]
    played: list[Fight] = []
    steps_left = fights * STEPS_A_FIGHT
    while len(played) < 2 or (len(played) < fights and steps_left > 0):
        fight = Fight(
            [Combatant(*each) for each in zip(party, attempts, strict=True)],
            [Mob(*each) for each in enumerate(bands)],
        )
        fight.play(dice)
        played.append(fight)
        steps_left -= fight.steps
    chance, mean = Estimate.of_chance, Estimate.of_mean
    return Outlook(
        foes=sum(band.count for band in bands),
        fights=len(played),
        fall=chance([any(each.down for each in fight.party) for fight in played]),
        death=chance([any(each.dead for each in fight.party) for fight in played]),
        wipe_out=chance([not fight.standing for fight in played]),
        undecided=chance([bool(fight.mobs and fight.standing) for fight in played]),
        wounds=mean([sum(each.wounds for each in fight.party) for fight in played]),
        traumas=mean([sum(each.traumas for each in fight.party) for fight in played]),
        stress=mean([sum(each.stress for each in fight.party) for fight in played]),
        rounds=mean([fight.rounds for fight in played]),
        deaths=[chance([fight.party[n].dead for fight in played]) for n in range(len(party))],
    )


def resized(bands: Sequence[Band], total: int) -> list[Band]:
    """That many foes, as nearly in the same mix as whole numbers allow."""
    now = sum(band.count for band in bands)
    shares = [divmod(band.count * total, now) for band in bands]
    spare = total - sum(whole for whole, _ in shares)
    rounded_up = sorted(range(len(bands)), key=lambda place: -shares[place][1])[:spare]
    counts = [whole + (place in rounded_up) for place, (whole, _) in enumerate(shares)]
    return [replace(band, count=n) for band, n in zip(bands, counts, strict=True) if n]


def sizes(total: int) -> list[int]:
    """From a quarter of the encounter to twice it; for a very small one, one to six."""
    if total < 4:
        return list(range(1, 7))
    return [total * quarters // 4 for quarters in (1, 2, 3, 4, 6, 8)]


class SeededDice:
    """Rolled ahead in bulk, which is several times as fast as one by one."""

    def __init__(self, seed: int) -> None:
        self.source = random.Random(seed)
        self.ahead: dict[tuple[int, int], list[tuple[int, ...]]] = {}

    def roll(self, sides: int, count: int = 1, why: Why = "") -> tuple[int, ...]:
        if not (throws := self.ahead.get((sides, count))):
            dice = [self.source.choices(range(1, sides + 1), k=256) for _ in range(count)]
            throws = self.ahead[sides, count] = list(zip(*dice, strict=True))
        return throws.pop()


@dataclass(frozen=True)
class Forecast:
    prepared: Outlook
    growth: list[Outlook]
    """By the number of foes, with the prepared encounter among them."""


def forecast(party: Sequence[Fighter], bands: Sequence[Band], seed: int = 1981) -> Forecast:
    """The seed is fixed, so the figures change only when the party or the encounter does."""
    dice = SeededDice(seed)
    prepared = outlook(party, bands, dice, FIGHTS)
    growth = [
        prepared
        if size == prepared.foes
        else outlook(party, resized(bands, size), dice, CHART_FIGHTS)
        for size in sizes(prepared.foes)
    ]
    return Forecast(prepared, growth)
