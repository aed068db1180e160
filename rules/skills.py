"""Class skills, which are rolled first and carry no risk."""

import re
from dataclasses import dataclass
from fractions import Fraction

from rules.actions import Action
from rules.dice import Dice


@dataclass(frozen=True)
class Chance:
    """Succeeds at or under `number`, on a d6 or a d100."""

    sides: int
    number: int
    fallback: Action
    """The action roll to suggest after a failure."""

    @property
    def odds(self) -> Fraction:
        return Fraction(self.number, self.sides)


@dataclass(frozen=True)
class Skill:
    key: str
    sides: int
    by_level: tuple[int, ...]
    """From the first level; the last number holds from then on."""
    fallback: Action = Action.SNEAK

    def at(self, level: int) -> Chance:
        return Chance(self.sides, self.by_level[min(level, len(self.by_level)) - 1], self.fallback)


ANYONES = {
    "listen": Chance(6, 1, Action.SNEAK),
    "room-traps": Chance(6, 1, Action.LORE),
    "secret-doors": Chance(6, 1, Action.LORE),
}
"""What B/X lets every adventurer try."""


def with_anyones(skills: dict[str, Chance]) -> dict[str, Chance]:
    covered = {*skills, "listen"} if "hear" in skills else set(skills)
    return skills | {key: chance for key, chance in ANYONES.items() if key not in covered}


def attempt(chance: Chance, dice: Dice) -> tuple[int, bool]:
    (face,) = dice.roll(chance.sides, why="skill")
    return face, face <= chance.number


_LINE = re.compile(r"([^:]{1,40}):([\d\s,;/%]{1,200}?)(%|[-\s]?(?:in|su)[-\s]?6)")


def read_skills(text: str) -> tuple[Skill, ...]:
    """One a line: "Track: 2 in 6", or by level, "Disguise: 30, 40, 50%".

    Raises ValueError with the first line that is neither.
    """
    skills = []
    for line in filter(None, (" ".join(line.split()) for line in text.splitlines())):
        found = _LINE.fullmatch(line)
        numbers = tuple(map(int, re.findall(r"\d+", found[2]))) if found else ()
        sides = 100 if line.endswith("%") else 6
        if not (found and numbers) or max(numbers) > (6 if sides == 6 else 200):
            raise ValueError(line)
        skills.append(Skill(found[1].strip(), sides, numbers))
    return tuple(skills)
