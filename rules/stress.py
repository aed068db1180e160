"""Stress: what a player spends, and what running out costs."""

from dataclasses import dataclass, replace

from rules.dice import Dice

PUSH = 1
RESIST = 1
REROLL = 2
REFUSE = 1


def boxes_at(level: int) -> int:
    return 4 + level // 2


@dataclass(frozen=True)
class Track:
    boxes: int
    marked: int = 0

    @property
    def free(self) -> int:
        return self.boxes - self.marked

    def runs_out(self, cost: int) -> bool:
        return cost >= self.free

    def cleared(self, boxes: int) -> "Track":
        return replace(self, marked=max(0, self.marked - boxes))

    def changed(self, by: int) -> "Track":
        """For a correction, which brings no trauma."""
        return replace(self, marked=max(0, min(self.marked + by, self.boxes - 1)))

    def resized(self, boxes: int) -> "Track":
        """A shrinking track keeps a box free, so a lost level brings no trauma."""
        return Track(boxes, min(self.marked, boxes - 1))


@dataclass(frozen=True)
class Payment:
    track: Track
    refill: int | None = None
    """The d6 that cleared boxes after the last one was marked, which brings a trauma."""


def pay(track: Track, cost: int, dice: Dice) -> Payment:
    if not track.runs_out(cost):
        return Payment(replace(track, marked=track.marked + cost))
    (refill,) = dice.roll(6, why="refill")
    return Payment(replace(track, marked=track.boxes).cleared(refill), refill)
