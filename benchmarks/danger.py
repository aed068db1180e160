"""Are fights as dangerous here as in B/X? Run with `.venv/bin/python -m benchmarks.danger [SEED]`.

Random encounters are played in melee under both sets of rules, and ranked by the share of the
party that falls. It exits 1 if a target is missed, or if the rules page shows other figures.
"""

import random
import sys
from dataclasses import dataclass
from statistics import correlation, fmean

from rules import foes, forecast, notation, rolls, stress
from rules.bx.classes import CLASSES
from rules.bx.monsters import MONSTERS, Monster, wandering
from rules.classes import Calling
from rules.forecast import MELEE, MOST_ROUNDS, Band, Fighter, SeededDice
from rules.saves import Save, Target
from scarbook.rulebook.evidence import EVIDENCE, Evidence

SEED = 1981
ENCOUNTERS = 120
FIGHTS = 100
LEAST_CORRELATION = 0.8

KIT = {
    "fighter": (2, 8, 3),
    "cleric": (2, 6, 4),
    "thief": (7, 8, 4),
    "magic-user": (9, 4, 5),
    "dwarf": (2, 8, 3),
    "elf": (4, 8, 3),
}
"""In the order that they join a party: AC, the weapon's die, and levels to a step of THAC0."""
THAC0 = (19, 17, 14)


@dataclass(frozen=True)
class Encounter:
    level: int
    party: list[tuple[str, int]]
    """Each one's class, and the score that they fight with: the best of three throws of 3d6."""
    monster: Monster
    count: int

    @property
    def morale(self):
        return self.monster.morale or foes.USUAL_MORALE


def draw(source, dice):
    """A party of four to six meets a wandering monster, up to a dungeon level from its own."""
    level = source.randint(1, 9)
    while True:
        row = source.choice(wandering(level + source.randint(-1, 1)))
        monster = MONSTERS[source.choice(row.monsters)] if row.monsters else None
        if monster and any(monster.damage) and monster.armour_class is not None:
            break
    callings = list(KIT)[: source.randint(4, 6)]
    party = [(each, max(sum(dice.roll(6, 3)) for _ in MELEE)) for each in callings]
    return Encounter(level, party, monster, notation.amount(row.count, dice))


@dataclass
class Body:
    hit_points: int
    armour_class: int
    thac0: int
    damage: list[list[notation.Term]]

    def attack(self, target, damage, dice):
        (face,) = dice.roll(20)
        if face == 20 or face >= max(2, self.thac0 - target.armour_class):
            target.hit_points -= max(1, notation.throw(damage, dice).total)


def adventurer(calling, strength, level, dice):
    armour_class, weapon, step = KIT[calling]
    bonus = sum(strength >= least for least in (4, 6, 9, 13, 16, 18)) - 3
    hit_points = sum(dice.roll(CLASSES[calling].hit_die, level))
    damage = [notation.Term(1, weapon, 1), notation.Term(bonus)]
    return Body(hit_points, armour_class, THAC0[(level - 1) // step] - bonus, [damage])


def beast(monster, damage, dice):
    whole = int(monster.hit_dice)
    rolled = sum(dice.roll(8, whole) if whole else dice.roll(4)) + monster.hd_modifier
    rank = max(1, whole + (monster.hd_modifier > 0))
    thac0 = 20 - rank if rank <= 7 else max(5, 12 - (rank - 8) // 2)
    return Body(monster.hit_points or max(1, rolled), monster.armour_class, thac0, damage)


def classic_fight(encounter, source, dice):
    """With initiative. The party pairs off as in our forecast, and monsters pick at random."""
    party = [adventurer(*each, encounter.level, dice) for each in encounter.party]
    damage = [notation.parse_amount(each)[0] for each in encounter.monster.damage if each]
    side = [beast(encounter.monster, damage, dice) for _ in range(encounter.count)]

    def party_strikes(strikers, targets):
        for place, each in enumerate(strikers if targets else ()):
            each.attack(targets[place // len(damage) % len(targets)], each.damage[0], dice)

    def side_strikes(strikers, targets):
        for each in strikers if targets else ():
            for blow in each.damage:
                each.attack(source.choice(targets), blow, dice)

    def alive(bodies):
        return [each for each in bodies if each.hit_points > 0]

    rounds = checks = 0
    while party and side and rounds < MOST_ROUNDS:
        rounds += 1
        ours, theirs = dice.roll(6, 2)
        if theirs > ours:
            side_strikes(side, party)
            party_strikes(alive(party), side)
        else:
            party_strikes(party, side)
            side_strikes(side if ours == theirs else alive(side), party)
        party, side = alive(party), alive(side)
        due = foes.morale_checks_due(encounter.count - len(side), encounter.count)
        if due > checks and not foes.check_morale(encounter.morale, dice).holds:
            break
        checks = due
    return 1 - len(party) / len(encounter.party), rounds


def classic(encounter, source, dice):
    felled, rounds = zip(
        *(classic_fight(encounter, source, dice) for _ in range(FIGHTS)), strict=True
    )
    return fmean(felled), fmean(rounds)


def ours(encounter, dice, *, from_numbers):
    level, monster = encounter.level, encounter.monster
    party = [
        Fighter(
            dict.fromkeys(MELEE, score + rolls.weapon_bonus(martial=CLASSES[calling].martial)),
            Target(Calling(CLASSES[calling], level).saves[Save.WOUNDS]),
            stress.Track(stress.boxes_at(level)),
            armour=foes.armour(KIT[calling][0]),
            level=level,
        )
        for calling, score in encounter.party
    ]
    band = Band(
        encounter.count,
        dict.fromkeys(MELEE, foes.score(monster.hit_dice)),
        foes.hits(monster.hit_dice),
        attacks=sum(map(bool, monster.damage)),
        armour=foes.armour(monster.armour_class) if from_numbers else 0,
        morale=encounter.morale,
        hit_dice=monster.hit_dice if from_numbers else None,
    )
    found = forecast.outlook(party, [band], dice, FIGHTS)
    return found.felled.value, found.rounds.value


def ranks(values):
    """Equal values share the mean of their places."""
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) - 1) / 2 for value in values]


def measure(seed):
    source, dice = random.Random(seed), SeededDice(seed + 1)
    encounters = [draw(source, dice) for _ in range(ENCOUNTERS)]
    felled, rounds = zip(
        *(
            zip(*results, strict=True)
            for results in (
                [classic(each, source, dice) for each in encounters],
                [ours(each, dice, from_numbers=True) for each in encounters],
                [ours(each, dice, from_numbers=False) for each in encounters],
            )
        ),
        strict=True,
    )
    agreement = [round(correlation(ranks(felled[0]), ranks(each)), 2) for each in felled[1:]]
    return Evidence(
        ENCOUNTERS,
        *agreement,
        rounds=round(fmean(rounds[1]), 1),
        classic_rounds=round(fmean(rounds[0]), 1),
        felled=round(fmean(felled[1]), 2),
        classic_felled=round(fmean(felled[0]), 2),
    )


def main(seed=SEED):
    print(found := measure(int(seed)))
    if stale := int(seed) == SEED and found != EVIDENCE:
        print("rules/pages/evidence.py has other figures.")
    return stale or found.correlation < LEAST_CORRELATION or found.rounds > found.classic_rounds


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
