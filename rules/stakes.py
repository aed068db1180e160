"""What the GM says before a roll, and how a push changes it."""

from dataclasses import dataclass, replace
from enum import StrEnum

from rules.wounds import Severity


class Effect(StrEnum):
    NONE = "none"
    PARTIAL = "partial"
    NORMAL = "normal"
    EXTRA = "extra"


class Danger(StrEnum):
    """How bad the consequence would be."""

    MINOR = "minor"
    RISKY = "risky"
    GRAVE = "grave"


class Push(StrEnum):
    EFFECT = "effect"
    CONSEQUENCE = "consequence"


@dataclass(frozen=True)
class Stakes:
    """None is "as spoken": the table knows, the app was not told."""

    effect: Effect | None = None
    danger: Danger | None = None

    @classmethod
    def named(cls, effect: str, danger: str) -> "Stakes":
        return cls(Effect(effect) if effect else None, Danger(danger) if danger else None)

    @property
    def likely_effect(self) -> Effect:
        return self.effect or Effect.NORMAL

    @property
    def likely_danger(self) -> Danger:
        return self.danger or Danger.RISKY

    @property
    def severity(self) -> Severity:
        """The wound that the consequence suggests."""
        return list(Severity)[list(Danger).index(self.likely_danger)]

    def over(self, *others: "Stakes") -> "Stakes":
        """Whatever these leave unsaid is taken from the first of the others that says it."""
        effect = next((each.effect for each in (self, *others) if each.effect), None)
        return Stakes(effect, next((each.danger for each in (self, *others) if each.danger), None))

    @property
    def if_unusual(self) -> "Stakes":
        """Normal and Risky go without saying."""
        return Stakes(
            None if self.effect is Effect.NORMAL else self.effect,
            None if self.danger is Danger.RISKY else self.danger,
        )

    def allows(self, push: Push) -> bool:
        if push is Push.EFFECT:
            return self.effect is not Effect.EXTRA
        return self.danger is not Danger.MINOR

    def pushed(self, push: Push | None) -> "Stakes":
        if push is None or not self.allows(push):
            return self
        if push is Push.EFFECT:
            return replace(self, effect=list(Effect)[list(Effect).index(self.likely_effect) + 1])
        return replace(self, danger=list(Danger)[list(Danger).index(self.likely_danger) - 1])
