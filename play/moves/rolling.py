"""The action roll, and putting it right afterwards."""

from dataclasses import dataclass, replace
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _
from msgspec import structs

from campaigns.models import Row
from campaigns.refusals import Refusal
from foes.models import Figure
from foes.moves import hits
from journal import undo
from journal.dependants import MOST_READ_UNDER_LOCK, Dependants
from journal.models import Entry
from journal.moves import Move
from play.entries.consequences import Taken
from play.entries.rolls import Against, Amended, Reading, Rolled, TakenBack
from play.models import Consequence
from rules import consequences, foes, rolls, stress
from rules.actions import Action
from rules.consequences import Ending, Harm
from rules.rolls import ActionRoll, Opposition
from rules.saves import Save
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
    target: Figure | None = None
    answers_call: bool = False

    def aimed_at(self, figure: Figure) -> "Attempt":
        foe = figure.foe
        save = (
            foe.saves.get(Save(self.spell.resisted_by or Save.SPELLS), foe.spells_save)
            if self.spell
            else None
        )
        opposition = foes.opposition(self.action, foe.score_against(self.action), save)
        return replace(self, target=figure, opposition=opposition)

    @property
    def typed_opposition(self) -> Opposition | None:
        return None if self.target else self.opposition

    @property
    def is_veiled(self) -> bool:
        """Whether the opposing number is the GM's secret."""
        return bool(self.target and self.opposition and self.target.foe.score_hidden)

    def hits(self, roll: ActionRoll) -> int:
        harms = self.spell.harms if self.spell else self.action in foes.BLOWS
        lands = self.target and harms and roll.outcome.has_effect
        return foes.HITS[self.stakes.pushed(self.push).likely_effect] if lands else 0

    @property
    def rows(self) -> list[Row]:
        return [row for row in (self.spell, self.ammunition, self.target) if row]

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


def reading_of(character: Character, attempt: Attempt, roll: ActionRoll, marked: int) -> Rolled:
    stakes, against = attempt.stakes.pushed(attempt.push), roll.opposition
    return Rolled(
        who=character.name,
        action=attempt.action,
        spell=attempt.spell.name if attempt.spell else None,
        foe=str(attempt.target) if attempt.target else None,
        hits=attempt.hits(roll),
        weapon=attempt.weapon,
        bonus=attempt.bonus(character),
        stated=attempt.stakes,
        push=attempt.push,
        words=attempt.words,
        threshold=roll.threshold,
        opposition=Against(against.number, against.is_save) if against else None,
        own=roll.own,
        other=roll.other,
        own_succeeds=roll.own_succeeds,
        other_favours=roll.other_favours,
        margins=roll.margins,
        outcome=roll.outcome,
        effect=stakes.effect,
        danger=stakes.danger,
        marked=marked,
    )


def log_reading(move: Move, attempt: Attempt, reading: Reading, about: int | None = None) -> None:
    move.log(reading, about)
    if attempt.is_veiled:
        shown = reading.veiled().stored()
        move.withhold(opposition=shown["opposition"], margins=shown["margins"])


def read(entry: Entry, *, whole: bool = False) -> Reading:
    facts = entry.whole_facts if whole else entry.public_facts
    if not isinstance(facts, Reading):
        raise Refusal(_("An entry that cannot be shown."))
    return facts


def land(move: Move, attempt: Attempt, roll: ActionRoll) -> int:
    """Returns the hits that found a box, which are all that a new reading may take back."""
    dealt = attempt.hits(roll)
    return hits.mark(move, attempt.target, dealt) if attempt.target and dealt else 0


def roll_action(move: Move, character: Character, attempt: Attempt) -> None:
    if attempt.push and not attempt.stakes.allows(attempt.push):
        raise Refusal(_("A push cannot go past Extra effect or below a Minor consequence."), "push")
    if attempt.spell:
        spells.check_ready(attempt.spell)
        if character.consequences.filter(spell=attempt.spell, ending="").exists():
            message = _("%(spell)s is at stake from its last casting. Keep it or spend it first.")
            raise Refusal(message % {"spell": attempt.spell})
    move.concerns(character, *attempt.rows)
    roll = rolls.roll(attempt.threshold(character), attempt.opposition, move.dice)
    if attempt.push:
        pay(move, character, stress.PUSH)
    log_reading(move, attempt, reading_of(character, attempt, roll, land(move, attempt, roll)))
    for call in character.calls.all() if attempt.answers_call else ():
        move.delete(call)
    if roll.outcome.has_consequence:
        move.create(Consequence, character=character, origin=move.number, **attempt.consequence())


def standing_reading(roll: Entry) -> Entry:
    thread = Entry.objects.filter(campaign=roll.campaign_id, about=roll.number, undone=False)
    return thread.filter(kind="amended").first() or roll


def amend(
    move: Move,
    character: Character,
    entry: Entry,
    attempt: Attempt,
    met: Figure | None = None,
    faces: tuple[int, int] | None = None,
) -> None:
    """Read the same dice again. The push was paid for before them, so it stays as it was.

    `met` is the figure that the standing reading marked its hits on. `faces` corrects real dice.
    """
    standing = standing_reading(entry)
    was = read(standing).alone
    move.concerns(character, *attempt.rows)
    attempt = replace(attempt, push=was.push)
    own, other = faces or (was.own, was.other)
    roll = ActionRoll(attempt.threshold(character), attempt.opposition, own, other)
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
    marked = was.marked
    soaked = met is not None and was_soaked(entry, met)
    if (met, was.hits) != (attempt.target, attempt.hits(roll)):
        if met and marked and not soaked:
            hits.mark(move, met, -marked)
        if attempt.target:
            attempt.target.refresh_from_db()  # it may be the same figure, read before that
        marked = 0 if soaked and met == attempt.target else land(move, attempt, roll)
    now = structs.asdict(reading_of(character, attempt, roll, marked))
    now["real_dice"] = read(entry).real_dice
    log_reading(move, attempt, Amended(**now, was=was), about=entry.number)
    if (whole := read(standing, whole=True).alone) != was:
        move.tell_gm(was=whole.stored())


def was_soaked(roll: Entry, figure: Figure) -> bool:
    """A soak takes back the last blow, so it is this roll's if no other came between."""
    soon = (roll.number + 1, roll.number + MOST_READ_UNDER_LOCK)
    later = Entry.objects.filter(campaign=roll.campaign_id, number__range=soon, undone=False)
    blows = Q(kind__in=["roll", "cast"], facts__hits__gt=0) | Q(kind="hits_adjusted")
    steps = later.filter(blows | Q(kind="soaked")).order_by("number").values_list("kind", "touched")
    return next((kind for kind, touched in steps if figure.key in touched), None) == "soaked"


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
        told = [each.public_facts for each in stale.all()]
        taken = [(e.harm, e.severity, consequence.item_id) for e in told if isinstance(e, Taken)]
        if terms in (suggested, *taken):
            return
    while settling := stale.first():
        undo.check(move.member, settling)
        dependants = Dependants(settling)
        later = dependants.current()
        if any(not (each.quiet or each.about == consequence.origin) for each in later):
            message = _("A later wound or stress stands on this. Undo its entry in the log first.")
            raise Refusal(message)
        undo.take_back(move, settling, dependants)
        move.announce(TakenBack())
