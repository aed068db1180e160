"""The action roll, and putting it right afterwards."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from django.utils.translation import gettext as _

from campaigns.refusals import Refusal
from journal import undo
from journal.models import Entry
from journal.moves import Move
from play.models import Consequence
from rules import consequences, rolls, stress
from rules.actions import Action
from rules.consequences import Ending, Harm
from rules.rolls import ActionRoll, Opposition
from rules.stakes import Push, Stakes
from sheets.models import Character, Item, Spell
from sheets.moves import spells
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
    spell: Spell | None = None
    ammunition: Item | None = None

    def bonus(self, character: Character) -> int:
        return character.weapon_bonus if self.weapon else 0

    def threshold(self, character: Character) -> int:
        return character.scores[self.action] + self.bonus(character)

    def consequence(self) -> dict[str, Any]:
        """What is at stake, as the fields of a consequence."""
        likely = consequences.likely_harm(self.action, opposed=self.opposition is not None)
        harm = Harm.SPELL if self.spell else likely
        ammunition = self.ammunition if harm is Harm.AMMUNITION else None
        return {
            "harm": harm,
            "severity": self.stakes.pushed(self.push).severity,
            "save_with": consequences.likely_save(harm),
            "armour_applies": harm is Harm.WOUND,
            "spell_id": self.spell and self.spell.pk,
            "item_id": ammunition and ammunition.pk,
            "words": str(self.spell or ""),
        }


def read(move: Move, character: Character, attempt: Attempt, roll: ActionRoll) -> dict[str, Any]:
    """One reading of two dice, as the facts that the log keeps."""
    move.concerns(character, *filter(None, [attempt.spell, attempt.ammunition]))
    return {
        "who": character.name,
        "action": attempt.action,
        "spell": attempt.spell and attempt.spell.name,
        "weapon": attempt.weapon,
        "bonus": attempt.bonus(character),
        "stated": asdict(attempt.stakes),
        "push": attempt.push,
        "words": attempt.words,
        "own_succeeds": roll.own_succeeds,
        "other_favours": roll.other_favours,
        "margins": roll.margins,
        "outcome": roll.outcome,
        **asdict(roll),
        **asdict(attempt.stakes.pushed(attempt.push)),
    }


def roll_action(move: Move, character: Character, attempt: Attempt) -> None:
    if attempt.push and not attempt.stakes.allows(attempt.push):
        raise Refusal(_("A push cannot go past Extra effect or below a Minor consequence."), "push")
    if attempt.spell:
        spells.check_ready(attempt.spell)
        if character.consequences.filter(spell=attempt.spell, ending="").exists():
            message = _("%(spell)s is at stake from its last casting. Keep it or spend it first.")
            raise Refusal(message % {"spell": attempt.spell})
    roll = rolls.roll(attempt.threshold(character), attempt.opposition, move.dice)
    if attempt.push:
        pay(move, character, stress.PUSH)
    move.log("roll", **read(move, character, attempt, roll))
    if roll.outcome.has_consequence:
        move.create(Consequence, character=character, origin=move.number, **attempt.consequence())


def standing_reading(roll: Entry) -> Entry:
    thread = Entry.objects.filter(campaign=roll.campaign_id, about=roll.number, undone=False)
    return thread.filter(kind="amended").first() or roll


def amend(move: Move, character: Character, entry: Entry, attempt: Attempt) -> None:
    """Read the same dice again. The push was paid for before them, so it stays as it was."""
    was = standing_reading(entry).facts
    attempt = replace(attempt, push=was["push"] and Push(was["push"]))
    roll = ActionRoll(attempt.threshold(character), attempt.opposition, was["own"], was["other"])
    due = attempt.consequence() if roll.outcome.has_consequence else None
    opened = character.consequences.filter(origin=entry.number)
    words = character.wounds.filter(origin=entry.number).values_list("words", flat=True).first()
    if consequence := opened.first():
        take_back_what_no_longer_holds(move, consequence, due)
    consequence = opened.first()
    if consequence is None:
        if due:
            move.create(Consequence, character=character, origin=entry.number, **due)
    elif due is None:
        move.delete(consequence)
    elif not consequence.ending:
        if due["harm"] == consequence.harm:  # then the GM's word on the save stands
            due = {key: due[key] for key in ("severity", "item_id")}
        move.update(consequence, **due | {"words": words or consequence.words})
    move.log(
        "amended",
        about=entry.number,
        was={key: value for key, value in was.items() if key not in ("was", "then", "real_dice")},
        real_dice=entry.facts.get("real_dice", False),
        **read(move, character, attempt, roll),
    )


def take_back_what_no_longer_holds(
    move: Move, consequence: Consequence, due: dict[str, Any] | None
) -> None:
    """With no consequence, all that was spent on it returns; with another, it opens again."""
    thread = Entry.objects.filter(campaign=move.campaign, about=consequence.origin, undone=False)
    stale = thread.filter(kind__in=["resisted", *Ending])
    if due:
        stale = thread.filter(kind=Ending.TAKEN)
        terms = (due["harm"], due["severity"], due["item_id"])
        suggested = (consequence.harm, consequence.severity, consequence.item_id)
        taken = [(e.facts["harm"], e.facts["severity"], consequence.item_id) for e in stale.all()]
        if terms in (suggested, *taken):
            return
    while settling := stale.first():
        later = undo.dependants(settling)
        if any(not (each.quiet or each.about == consequence.origin) for each in later):
            message = _("A later wound or stress stands on this. Undo its entry in the log first.")
            raise Refusal(message)
        undo.take_back(move, settling)
        move.announce("taken_back")
