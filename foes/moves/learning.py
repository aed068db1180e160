"""The party learns what alone harms a foe: the hard way, or because the GM says."""

from django.utils.translation import gettext as _

from campaigns.journal.moves import Move
from campaigns.refusals import Refusal
from foes.entries import HarmHidden, HarmTold, Unharmed
from foes.models import WRONG_MEANS, Blow, Foe
from foes.moves import hits


def set_known(move: Move, foe: Foe, *, known: bool) -> None:
    """Part of a larger move. What is known of one band is known of its namesakes in sight."""
    alike = Foe.in_sight(move.campaign).filter(name=foe.name, harmed_by=foe.harmed_by)
    for each in [foe] if foe.is_secret else [foe, *alike.exclude(pk=foe.pk)]:
        move.update(each, harm_hidden=not known)


def tell(move: Move, foe: Foe) -> None:
    if foe.is_secret or not foe.harmed_by:
        raise Refusal(
            _("There is nothing to tell: that foe is out of sight, or anything can harm it.")
        )
    set_known(move, foe, known=True)
    if move.has_changed:
        move.log(HarmTold(foe=foe.name, means=foe.harmed_by))


def hide(move: Move, foe: Foe) -> None:
    set_known(move, foe, known=False)
    if move.has_changed:
        move.jot(HarmHidden(foe=foe.name))


def make_harmless(move: Move, blow: Blow) -> None:
    """Take back what a blow did to a foe and its armour, since it was dealt by the wrong means."""
    if not blow.may_be_harmless:
        raise Refusal(_("That blow has done nothing already, or this foe is not proof against it."))
    foe = blow.figure.foe
    move.update(blow, **hits.meet(move, blow, WRONG_MEANS))
    move.concerns(blow.figure)
    if not foe.is_secret:
        set_known(move, foe, known=True)
    move.log(Unharmed(foe=str(blow.figure), means=foe.harmed_by), about=blow.origin)
