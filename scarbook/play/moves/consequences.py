"""The ways that an open consequence ends: saved, absorbed, taken or waived."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from campaigns.journal import edits, threads
from campaigns.journal.facts import Facts
from campaigns.journal.moves import Move
from campaigns.refusals import Refusal
from foes.models import Clash, Foe
from foes.moves import meetings
from rules import saves
from rules.conditions import Unit
from rules.consequences import Ending, Harm
from rules.words.hurts import Nature
from rules.wounds import Severity, improve
from scarbook.play import killers
from scarbook.play.entries.consequences import (
    Absorbed,
    AmmunitionLost,
    CauseChanged,
    Dealt,
    Dented,
    Resisted,
    StillDead,
    Taken,
    Waived,
)
from scarbook.play.entries.rolls import TakenBack
from scarbook.play.models import Consequence
from scarbook.play.moves import conditions
from sheets.models import Character, Cost, Fate, Protection, Wound
from sheets.moves import armour, receipts, stress, wounds

HINDERED = "hindered"
"""The condition that nobody has named."""


def deal(move: Move, characters: Sequence[Character], foe: Foe | None = None, **terms: Any) -> None:
    """Deal each of them a consequence with no roll: a trap, or a foe's spell or breath."""
    for character in characters:
        consequence = move.create(Consequence, character=character, origin=move.number, **terms)
    told = ["harm", "severity", *consequence.editable]
    told += ["condition", "left", "unit"] if consequence.lingers else []
    facts = {name: getattr(consequence, name) for name in told}
    if foe:
        move.concerns(foe)
        meetings.clash(move, [Clash(foe=foe, origin=move.number, blows=max(1, foe.attacks))])
        facts |= {"foe": foe.name, "is_unseen": foe.is_secret}
    move.log(Dealt(names=[character.name for character in characters], **facts))


def check_open(consequence: Consequence) -> None:
    if consequence.ending:
        raise Refusal(_("That consequence is already settled."), status=409)


def settle(move: Move, consequence: Consequence, ending: Ending, facts: Facts) -> None:
    check_open(consequence)
    move.update(consequence, ending=ending)
    move.log(facts, about=consequence.origin)


def resist(move: Move, consequence: Consequence, *, again: bool = False) -> None:
    """Pay for a save and roll it. `again` keeps a tap on Resist from paying for a re-roll."""
    check_open(consequence)
    if consequence.is_moot:
        raise Refusal(_("What was at stake is gone already, so a save would keep nothing."))
    cost = consequence.save_cost
    if cost is None or again != bool(consequence.failed):
        raise Refusal(_("That save has already been rolled."), status=409)
    roll = saves.roll(consequence.target, move.dice)
    character, before = consequence.character, consequence.character.stress
    if trauma := stress.pay(move, character, cost, consequence.origin):
        charge(move, consequence, Cost.TRAUMA, trauma=trauma)
    charge(move, consequence, Cost.STRESS, character.stress - before)
    if roll.succeeds:
        move.update(consequence, ending=Ending.SAVED)
    else:
        move.update(consequence, failed=[*consequence.failed, roll.face])
    move.log(
        Resisted(
            who=consequence.character.name,
            save=consequence.save_with,
            cost=cost,
            again=again,
            succeeds=roll.succeeds,
            target=roll.target,
            face=roll.face,
        ),
        about=consequence.origin,
    )


def charge(move: Move, consequence: Consequence, cost: Cost, amount: int = 1, **row: Any) -> None:
    receipts.write(move, consequence.character, consequence.origin, cost, amount, **row)


def dent(move: Move, consequence: Consequence) -> None:
    if dented := consequence.dents:
        armour.use(move, dented)
        charge(move, consequence, Cost.USES, protection=dented)
        move.announce(Dented(left=dented.left))


def absorb(move: Move, consequence: Consequence, protection: Protection) -> None:
    check_open(consequence)
    if protection not in consequence.protections:
        raise Refusal(_("%(name)s has no use left for this.") % {"name": protection})
    uses = consequence.protections[protection]
    armour.use(move, protection, uses)
    charge(move, consequence, Cost.USES, uses, protection=protection)
    if protection.uses and not protection.weight:
        dent(move, consequence)
    left = protection.left if protection.uses else None
    settle(
        move,
        consequence,
        Ending.ABSORBED,
        Absorbed(consequence.character.name, protection.name, left),
    )


def take(
    move: Move,
    consequence: Consequence,
    taken_as: Severity | Harm | None = None,
    *,
    lingers: bool = False,
) -> None:
    """As suggested, unless the table says that it is another wound, or story, which may linger."""
    character, words, cause = consequence.character, consequence.words, consequence.cause
    harm, severity = Harm(consequence.harm), Severity(consequence.severity)
    if isinstance(taken_as, Severity):
        harm, severity = Harm.WOUND, taken_as
    elif taken_as:
        harm = taken_as
    check_open(consequence)
    move.update(consequence, taken_origin=move.number, taken_harm=harm, taken_severity=severity)
    # Another wound takes the place of the suggested one, and not of a condition beside it.
    lingers |= consequence.lingers and (not taken_as or harm == consequence.harm == Harm.WOUND)
    if lingers:
        name = consequence.condition or conditions.key_of(words) or HINDERED
        conditions.lay(move, [character], name, consequence.left, Unit(consequence.unit))
    if harm is Harm.WOUND:
        dent(move, consequence)
        hurt = wounds.Hurt(severity, words, cause, Nature(consequence.nature))
        wound, words = wounds.suffer(move, character, hurt, consequence.origin)
        move.update(consequence, wound_id=wound and wound.pk)
    elif harm is Harm.SPELL:
        for spell in character.spells.filter(pk=consequence.spell_id or 0, spent=False):
            move.update(spell, spent=True)
            charge(move, consequence, Cost.SPELL, spell=spell)
    elif harm is Harm.AMMUNITION:
        for item in character.items.filter(pk=consequence.item_id or 0, quantity__gt=0):
            move.update(item, quantity=item.quantity - 1)
            charge(move, consequence, Cost.AMMUNITION, item=item)
            move.announce(AmmunitionLost(what=item.name, left=item.quantity))
    taken = Taken(character.name, severity=severity, words=words, cause=cause, harm=harm)
    if lingers:  # words that name the condition are not said twice
        taken.condition = consequence.condition or ("" if words else HINDERED)
    settle(move, consequence, Ending.TAKEN, taken)


def waive(move: Move, consequence: Consequence) -> None:
    settle(move, consequence, Ending.WAIVED, Waived(consequence.character.name))


def edit(move: Move, consequence: Consequence, field: str, *typed: Any) -> None:
    """Edit a consequence. Words still being typed when it was taken go to its wound."""
    if field not in ("words", "cause"):
        check_open(consequence)
    edits.edit(move, wound_from(consequence) or consequence, field, *typed)


def wound_from(consequence: Consequence) -> Wound | None:
    return Wound.objects.filter(pk=consequence.wound_id or 0).first()


def put_cause_right(move: Move, consequence: Consequence, cause: str) -> None:
    """Part of a correction, which may have named another foe. Its wound and its death follow."""
    character, wound = consequence.character, wound_from(consequence)
    harm = wound or consequence
    if harm.cause != cause:
        of_death = killers.killer(character) == harm
        if of_death:
            move.update(character, cause=cause)
        if of_death or consequence.ending == Ending.TAKEN:
            move.announce(CauseChanged(cause, of_death))
    for row in filter(None, (consequence, wound)):
        move.update(row, cause=cause)


def reopen(move: Move, consequence: Consequence, *more: str) -> None:
    """Take back how it ended, for a correction. `more` are further kinds of entry to strike."""
    character, origin = consequence.character, consequence.origin
    wound = wound_from(consequence)
    has_killed = character.fate == Fate.DEAD and (
        (wound or consequence) in killers.fatal_harms(character)
    )
    costs = (Cost.USES, Cost.SPELL, Cost.AMMUNITION, Cost.LIFE)
    is_whole = receipts.refund(move, character, origin, *costs)
    move.delete_all(list(character.traumas.filter(wound_origin=origin, words="")))
    if wound:
        wounds.mend(move, character, improve(character.block, {wound.box: len(Severity)}))
    if consequence.taken_origin:
        conditions.take_back(move, consequence.taken_origin)
    untaken = {"taken_origin": None, "taken_harm": "", "taken_severity": "", "wound_id": None}
    move.update(consequence, ending="", **untaken)
    if threads.strike(move, origin, Absorbed.kind, Taken.kind, *more):
        move.announce(TakenBack(in_part=not is_whole))
    if has_killed:
        move.announce(StillDead(character.name))


def cancel(move: Move, consequence: Consequence) -> None:
    """Take back all that it cost, and delete it, for a correction that leaves none."""
    reopen(move, consequence, Resisted.kind, Waived.kind)
    receipts.refund(move, consequence.character, consequence.origin)
    move.delete(consequence)
