"""Which character a player plays, and which ally they can go on with after a death."""

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from campaigns.journal.kept import kept
from campaigns.models import Member
from sheets.models import DEPARTED, Character, Fate


def main_character(member: Member) -> Character | None:
    """Choose one that they made, then the one that they were handed first, and an ally last."""
    theirs = Character.living(member).filter(owner=member)

    def rank(character: Character) -> tuple[bool, int]:
        is_own = character.maker_id == member.pk
        return character.is_ally, 0 if is_own else character.handed_origin or 0

    return min(theirs, key=rank, default=None)


def players_dead(member: Member) -> QuerySet[Character]:
    dead = Character.visible_to(member).filter(fate=Fate.DEAD, is_ally=False)
    return dead.filter(owner__is_gm=False, owner__removed=False)


def unreplaced(member: Member) -> QuerySet[Character]:
    """Find the dead whose players have nobody else to play."""
    others = Character.living(member).filter(owner=OuterRef("owner"), is_ally=False)
    return players_dead(member).exclude(Exists(others))


@kept
def last_unreplaced(member: Member) -> list[tuple[Character, str]]:
    """List one of those for each player, with the player's name."""
    dead = (
        unreplaced(member)
        .annotate(player=F("owner__person__name"))
        .only("name", "owner", "campaign")
    )
    return list({each.owner_id: (each, each.player) for each in dead}.values())


def allies_for(member: Member, departed: Character) -> list[Character]:
    """List the allies on offer: its player's own, and after a death any that are no other's.

    A GM may give any.
    """
    if departed.fate not in DEPARTED or departed.is_ally or not departed.owner_id:
        return []
    allies = Character.visible_to(member).filter(is_ally=True, fate=Fate.ALIVE)
    own = Q(owner=departed.owner_id, owner__removed=False)
    if member.is_gm and players_dead(member).filter(pk=departed.pk).exists():
        return list(allies)
    free = Q(owner=None) | Q(owner__is_gm=True) | Q(owner__removed=True)
    may_take_free = unreplaced(member).filter(pk=departed.pk).exists()
    return list(allies.filter(own | free if may_take_free else own))
