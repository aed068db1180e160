"""Which character a player plays, and which ally they can go on with after a death."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.journal.models import Entry
from campaigns.models import Member
from scarbook.table.entries import HandedOver
from sheets.entries.growth import RolledUp, TypedIn
from sheets.models import Character, Fate


def main_character(member: Member) -> Character | None:
    """One that they made comes first, then the one that they were handed first. Allies are last."""
    theirs = list(Character.living(member).filter(owner=member))
    if len(theirs) < 2:
        return next(iter(theirs), None)
    kinds = (RolledUp.kind, TypedIn.kind, HandedOver.kind)
    # Asked for them in order, SQLite would walk the whole log instead of its index by kind.
    entries = Entry.visible_to(member).filter(kind__in=kinds, undone=False).order_by()
    made: set[int] = set()
    handed: dict[int, int] = {}
    for entry in sorted(entries, key=lambda each: each.number):
        if entry.kind == HandedOver.kind:
            handed |= dict.fromkeys(entry.touched_pks(Character), entry.number)
        elif entry.by_id == member.pk:
            made.update(entry.touched_pks(Character))
    return min(theirs, key=lambda e: (e.is_ally, 0 if e.pk in made else handed.get(e.pk, 0)))


def players_dead(member: Member) -> QuerySet[Character]:
    dead = Character.visible_to(member).filter(fate=Fate.DEAD, is_ally=False)
    return dead.filter(owner__is_gm=False, owner__removed=False)


def unreplaced(member: Member) -> QuerySet[Character]:
    """The dead whose players have nobody else to play."""
    others = Character.living(member).filter(owner=OuterRef("owner"), is_ally=False)
    return players_dead(member).exclude(Exists(others))


def allies_for(member: Member, dead: Character) -> list[Character]:
    """A GM may give any. A player with nobody left may take one that is no other player's."""
    if dead.fate != Fate.DEAD or not players_dead(member).filter(pk=dead.pk).exists():
        return []
    allies = Character.visible_to(member).filter(is_ally=True, fate=Fate.ALIVE)
    if member.is_gm:
        return list(allies)
    free = Q(owner=None) | Q(owner__is_gm=True) | Q(owner__removed=True)
    may_take_free = unreplaced(member).filter(pk=dead.pk).exists()
    return list(allies.filter(Q(owner=member) | free if may_take_free else Q(owner=member)))
