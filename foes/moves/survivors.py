"""Foes who live through a meeting: they heal overnight, and may be met again."""

from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from campaigns.journal.moves import Move
from campaigns.models import Member
from campaigns.refusals import Refusal
from foes.models import Figure, Foe, Place
from foes.moves import roster
from rules.meetings import Fate

LIVING = [fate.value for fate in Fate if fate is not Fate.SLAIN]
MOST_OFFERED = 8


def latest(gm: Member) -> QuerySet[Foe]:
    """List the last foes to have left someone alive, each with the number who are `alive`."""
    gone = Foe.visible_to(gm).filter(place=Place.GONE, met_again=False).only("campaign", "name")
    counted = gone.annotate(alive=Count("figures", filter=Q(figures__fate__in=LIVING)))
    return counted.filter(alive__gt=0).order_by("-pk")[:MOST_OFFERED]


def paid_for(foe: Foe) -> list[Figure]:
    """List the figures whose XP it has earned, which an award keeps even if their fates change."""
    figures = foe.figures.filter(was_defeated=False)
    likeliest = sorted(figures, key=lambda each: (each.fate in LIVING, each.fate == Fate.THERE))
    return likeliest[: foe.earned // foe.xp_each]


def meet_again(move: Move, foe: Foe, **secrecy: bool) -> None:
    """Bring back its survivors as a new foe, still hurt if it is the same day."""
    living = list(foe.figures.filter(fate__in=LIVING))
    if foe.met_again or not living:
        raise Refusal(_("None of them is left to be met again."))
    description = roster.copy_of(foe) | {"count": len(living), "hidden": False} | secrecy
    move.update(foe, met_again=True)
    move.concerns(*living)
    (again,) = roster.add(move, [description], Place.SCENE)
    changes, paid = [], paid_for(foe)
    for old, new in zip(living, again.figures.all(), strict=True):
        was_defeated = old.was_defeated or old in paid
        hurts = {"taken": min(old.taken, foe.hits - 1), "spent": old.spent}
        is_same_day = old.left_on == move.campaign.day
        past = {"was_defeated": was_defeated, "left_on": old.left_on}
        changes.append((new, past | (hurts if is_same_day else {})))
    move.update_all(changes)


def recover(move: Move) -> None:
    """Give those who still stand in the scene their hits and armour back, as part of a new day."""
    standing = Figure.present(move.campaign).filter(down_in=None)
    move.update_all([(figure, {"taken": 0, "spent": {}}) for figure in standing])
