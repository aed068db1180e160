"""Between player characters: one d20 each, effects and no consequences."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Side:
    score: int
    face: int

    @property
    def margin(self) -> int:
        return self.score - self.face

    @property
    def succeeds(self) -> bool:
        return self.face < self.score

    def has_effect(self, other: "Side") -> bool:
        """If both succeed or both fail, both effects happen."""
        return self.succeeds or not other.succeeds

    def is_favoured(self, other: "Side") -> bool:
        """When both effects cannot be true. Equal margins are left to the GM."""
        return self.margin > other.margin
