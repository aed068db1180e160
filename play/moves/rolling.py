"""The action roll."""

from dataclasses import asdict, dataclass

from django.utils.translation import gettext as _

from campaigns.refusals import Refusal
from journal.moves import Move
from play.models import Consequence
from rules import consequences, rolls, stress
from rules.actions import Action
from rules.rolls import Opposition
from rules.stakes import Push, Stakes
from sheets.models import Character
from sheets.moves.stress import pay


@dataclass(frozen=True)
class Attempt:
    """What a player sets up before the dice."""

    action: Action
    opposition: Opposition | None = None
    stakes: Stakes = Stakes()  # noqa: RUF009 - it is frozen
    push: Push | None = None
    weapon: bool = False
    words: str = ""

    def bonus(self, character: Character) -> int:
        return rolls.weapon_bonus(martial=character.martial) if self.weapon else 0

    def threshold(self, character: Character) -> int:
        return character.scores[self.action] + self.bonus(character)


def roll_action(move: Move, character: Character, attempt: Attempt) -> None:
    if attempt.push and not attempt.stakes.allows(attempt.push):
        raise Refusal(_("A push cannot go past Extra effect or below a Minor consequence."), "push")
    roll = rolls.roll(attempt.threshold(character), attempt.opposition, move.dice)
    if attempt.push:
        pay(move, character, stress.PUSH)
    stakes = attempt.stakes.pushed(attempt.push)
    move.concerns(character)
    move.log(
        "roll",
        who=character.name,
        action=attempt.action,
        bonus=attempt.bonus(character),
        weapon=attempt.weapon,
        push=attempt.push,
        words=attempt.words,
        own_succeeds=roll.own_succeeds,
        other_favours=roll.other_favours,
        outcome=roll.outcome,
        **asdict(roll),
        **asdict(stakes),
    )
    if roll.outcome.has_consequence:
        harm = consequences.likely_harm(attempt.action, opposed=attempt.opposition is not None)
        move.create(
            Consequence,
            character=character,
            origin=move.number,
            harm=harm,
            severity=stakes.severity,
        )
