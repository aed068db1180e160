"""XP: what foes and treasure are worth, and how a party shares it."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.treasure import GOLD

# From these hit dice up, with or without a plus: the XP, and the XP for each special ability.
FOE_XP = {
    (0, False): (5, 1),
    (1, False): (10, 3),
    (1, True): (15, 4),
    (2, False): (20, 5),
    (2, True): (25, 10),
    (3, False): (35, 15),
    (3, True): (50, 25),
    (4, False): (75, 50),
    (4, True): (125, 75),
    (5, False): (175, 125),
    (5, True): (225, 175),
    (6, False): (275, 225),
    (6, True): (350, 300),
    (7, False): (450, 400),
    (8, False): (650, 550),
    (9, False): (900, 700),
    (11, False): (1100, 800),
    (13, False): (1350, 950),
    (17, False): (2000, 1150),
    (21, False): (2500, 2000),
}
LAST_ROW = 21
EACH_DIE_BEYOND = 250


def for_foe(hit_dice: float, modifier: int = 0, specials: int = 0) -> int:
    dice = 0 if hit_dice == 1 and modifier < 0 else int(hit_dice)
    base, bonus = FOE_XP[max(row for row in FOE_XP if row <= (dice, modifier > 0))]
    beyond = EACH_DIE_BEYOND * max(0, dice - LAST_ROW)
    return base + beyond + specials * (bonus + beyond)


def defeated(count: int, down: int, *, fled: bool) -> int:
    """Putting foes to flight is as good as putting them down."""
    return count if fled else down


def for_treasure(copper: int) -> int:
    return copper // GOLD


@dataclass(frozen=True)
class Sharer:
    is_ally: bool = False
    bonus_percent: int = 0

    @property
    def halves(self) -> int:
        return 1 if self.is_ally else 2


@dataclass(frozen=True)
class Share:
    base: int
    bonus: int
    """On top of the total, so that it costs the others nothing. A penalty is negative."""

    @property
    def xp(self) -> int:
        return self.base + self.bonus


def divide(total: int, sharers: Sequence[Sharer]) -> tuple[list[Share], int]:
    """Each one's share, rounded down, and the remainder."""
    halves = sum(sharer.halves for sharer in sharers)
    shares = []
    for sharer in sharers:
        base = total * sharer.halves // halves
        shares.append(Share(base, base * sharer.bonus_percent // 100))
    return shares, total - sum(share.base for share in shares)
