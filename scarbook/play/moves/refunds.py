"""Giving back what a roll's consequence cost, and touching nothing else.

It is worked out from the entries' facts and not from their trails, so it holds whatever has
happened since, and for a roll that is old or was imported.
"""

from typing import Any

from django.db.models import QuerySet

from campaigns.journal.models import Entry
from campaigns.journal.moves import Move
from campaigns.models import Row
from rules import armour, wounds
from rules.consequences import Harm
from scarbook.play.entries.consequences import (
    Absorbed,
    AmmunitionLost,
    Dented,
    Resisted,
    Taken,
    Waived,
)
from scarbook.play.entries.rolls import TakenBack
from scarbook.play.models import Consequence
from scarbook.play.moves import conditions
from sheets.entries.belongings import SpellRegained
from sheets.entries.condition import FateSet, NewDay, NoBox, RanOut, Wounded
from sheets.models import Character, Fate, Item, Protection, Spell, Trauma
from sheets.moves.amounts import fitting
from sheets.moves.wounds import mend


def later_than(entry: Entry, *kinds: str) -> QuerySet[Entry]:
    standing = Entry.objects.filter(campaign=entry.campaign_id, undone=False)
    return standing.filter(kind__in=kinds, number__gt=entry.number).order_by()


def was_renewed(entry: Entry, row: Row) -> bool:
    """Then it is back already, and whatever is spent now was spent on something else."""
    renewals = later_than(entry, NewDay.kind, SpellRegained.kind)
    return any(row.key in touched for touched in renewals.values_list("touched", flat=True))


def struck_dead_otherwise(entry: Entry, character: Character) -> bool:
    """Whether another wound has found no box since the character was last said to live."""
    standing = Entry.objects.filter(campaign=entry.campaign_id, undone=False).order_by()
    blows = standing.filter(kind__in=[Taken.kind, Wounded.kind], facts__has_key="then")
    reprieves = standing.filter(kind=FateSet.kind)
    since = max((each.number for each in reprieves if character.key in each.touched), default=0)
    others = blows.filter(number__gt=since).exclude(pk=entry.pk)
    own = (each.public_facts for each in others if character.key in each.touched)
    return any(isinstance(event, NoBox) for facts in own for event in facts.events)


def spell_is_past(entry: Entry, pk: int | None) -> bool:
    spell = Spell.objects.filter(pk=pk or 0).first()
    return spell is None or later_than(entry, NewDay.kind).exists() or was_renewed(entry, spell)


def no_longer_holding(consequence: Consequence, due: dict[str, Any] | None) -> list[Entry]:
    """With no consequence, all that was spent on it; with another, how it was ended."""
    kinds = [each.kind for each in (Resisted, Absorbed, Taken, Waived)]
    thread = Entry.objects.filter(campaign=consequence.campaign_id, about=consequence.origin)
    settling = list(thread.filter(kind__in=kinds, undone=False))
    if due is None:
        return settling

    def holds(entry: Entry) -> bool:
        match entry.public_facts:
            case Absorbed():
                return bool(due["harm"] == consequence.harm)
            case Taken(harm=harm, severity=severity):
                as_suggested = (consequence.harm, consequence.severity)
                said = (due["harm"], due["severity"]) in (as_suggested, (harm, severity))
                is_spell = harm is Harm.SPELL and due["harm"] is Harm.SPELL
                return is_spell or (said and due["item_id"] == consequence.item_id)
        return True

    return [entry for entry in settling if not holds(entry)]


def take_back_what_no_longer_holds(
    move: Move, consequence: Consequence, due: dict[str, Any] | None
) -> None:
    for entry in no_longer_holding(consequence, due):
        give_back(move, consequence, entry)
        move.update(entry, undone=True)
        move.update(consequence, ending="")
        move.announce(TakenBack())


def give_back(move: Move, consequence: Consequence, entry: Entry) -> None:
    character, facts = consequence.character, entry.public_facts
    events = {type(event): event for event in facts.events}
    if isinstance(facts, Resisted):
        give_back_stress(move, character, entry, facts)
    for protection in Protection.objects.filter(pk__in=entry.touched_pks(Protection)):
        uses = int(bool(protection.weight) and Dented in events)
        if isinstance(facts, Absorbed) and protection.name == facts.what:
            uses = armour.cost_to_absorb(
                effective=consequence.effective and bool(protection.weight)
            )
        if not was_renewed(entry, protection):
            move.update(protection, spent=max(0, protection.spent - uses))
    for spell in Spell.objects.filter(pk__in=entry.touched_pks(Spell)):
        if isinstance(facts, Taken) and facts.harm is Harm.SPELL and not was_renewed(entry, spell):
            move.update(spell, spent=False)
    if AmmunitionLost in events:
        for item in Item.objects.filter(pk__in=entry.touched_pks(Item)):
            move.update(item, quantity=fitting(item.quantity + 1))
    if isinstance(facts, Taken) and facts.is_wound:
        take_wound_back(move, character, consequence.origin)
    conditions.take_back(move, entry.number)
    if (
        NoBox in events
        and character.fate == Fate.DOOMED
        and not struck_dead_otherwise(entry, character)
    ):
        move.update(character, fate=Fate.ALIVE)


def give_back_stress(move: Move, character: Character, entry: Entry, facts: Resisted) -> None:
    paid, boxes = facts.cost, character.stress_boxes
    for event in facts.events:
        if isinstance(event, RanOut):
            before = boxes - facts.cost if facts.stress_before is None else facts.stress_before
            paid = max(0, boxes - event.refill) - before
    move.update(character, stress=character.track.changed(-paid).marked)
    for trauma in Trauma.objects.filter(pk__in=entry.touched_pks(Trauma)):
        move.delete(trauma)


def take_wound_back(move: Move, character: Character, origin: int) -> None:
    for trauma in character.traumas.filter(wound_origin=origin, words=""):
        move.delete(trauma)
    for wound in character.wounds.filter(origin=origin):
        steps = len(move.trail.steps)
        mend(move, character, wounds.improve(character.block, {wound.box: len(wounds.Severity)}))
        if len(move.trail.steps) == steps + 1:  # no other wound moved, so none is tangled with this
            move.trail.loosen(wound.claims("box"))
