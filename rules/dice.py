"""Where numbers come from. Every rule is handed its dice, so none cares which kind they are."""

import random
from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Protocol

Why = str | tuple[str, ...]
"""Tells a person with real dice what a throw is for, or what each of its dice is."""


class Dice(Protocol):
    def roll(self, sides: int, count: int = 1, why: Why = "") -> tuple[int, ...]: ...


class RandomDice:
    def __init__(self, source: random.Random) -> None:
        self.source = source

    def roll(self, sides: int, count: int = 1, why: Why = "") -> tuple[int, ...]:
        return tuple(self.source.randrange(sides) + 1 for _ in range(count))


class KeptDice:
    """Each throw is made once. Asked again for the same reason, it shows the same faces."""

    def __init__(self, dice: Dice, throws: Mapping[str, tuple[int, ...]]) -> None:
        self.dice, self.throws = dice, dict(throws)

    def roll(self, sides: int, count: int = 1, why: Why = "") -> tuple[int, ...]:
        if str(why) not in self.throws:
            self.throws[str(why)] = self.dice.roll(sides, count, why)
        return self.throws[str(why)]


def secure_dice() -> Dice:
    return RandomDice(random.SystemRandom())


@dataclass
class OutOfDice(Exception):
    sides: int
    count: int
    why: Why


@dataclass
class NoSuchFace(Exception):
    sides: int
    face: int


class ScriptedDice:
    """Faces known in advance, handed out in order."""

    def __init__(self, faces: Iterable[int]) -> None:
        self.faces = deque(faces)

    def roll(self, sides: int, count: int = 1, why: Why = "") -> tuple[int, ...]:
        if len(self.faces) < count:
            raise OutOfDice(sides, count, why)
        faces = tuple(self.faces.popleft() for _ in range(count))
        for face in faces:
            if not 1 <= face <= sides:
                raise NoSuchFace(sides, face)
        return faces
