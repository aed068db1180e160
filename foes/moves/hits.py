"""What happens to a foe in the scene: hits, soaking them, going down, and losing heart."""

from django.utils.translation import gettext as _

from campaigns.refusals import Refusal
from foes.entries import FoeDown, FoePut, HitsAdjusted, MoraleChecked, ReactionRolled, Soaked
from foes.models import Figure, Foe
from journal.moves import Move
from rules import foes


def mark(move: Move, figure: Figure, hits: int) -> int:
    """Part of a larger move. Negative hits are taken back. Returns how many found a box."""
    marked = max(0, min(figure.taken + hits, figure.foe.hits)) - figure.taken
    taken = figure.taken + marked
    was_put_down = figure.is_down and figure.taken < figure.foe.hits  # asleep, say
    falls = was_put_down or taken >= figure.foe.hits
    if falls and not figure.is_down:
        move.announce(FoeDown(foe=str(figure)))
    down_in = (figure.down_in or move.campaign.round) if falls else None
    move.update(figure, last_blow=max(0, marked), taken=taken, down_in=down_in)
    return marked


def adjust(move: Move, figure: Figure, hits: int) -> None:
    mark(move, figure, hits)
    if move.trail.steps:
        move.keep_secret(figure.is_secret)
        move.log(HitsAdjusted(foe=str(figure), more=hits > 0))


def set_down(move: Move, figure: Figure, *, down: bool) -> None:
    if figure.is_down != down:
        taken = figure.taken if down else min(figure.taken, figure.foe.hits - 1)
        move.update(figure, taken=taken, last_blow=0, down_in=move.campaign.round if down else None)
        move.keep_secret(figure.is_secret)
        move.log(FoePut(foe=str(figure), down=down))


def soak(move: Move, figure: Figure, defence: str) -> None:
    """One use takes back the last blow, as a character's armour avoids a consequence."""
    if not figure.last_blow or defence not in figure.soaks:
        raise Refusal(_("There is no blow to soak, or no use left to soak it with."))
    if figure.soaks[defence] is not None:
        move.update(figure, spent=figure.spent | {defence: figure.spent.get(defence, 0) + 1})
    mark(move, figure, -figure.last_blow)
    move.keep_secret(figure.is_secret)
    move.log(Soaked(foe=str(figure)))
    move.tell_gm(defence=defence)


def check_morale(move: Move, foe: Foe, checks_due: int) -> None:
    morale = foe.morale or foes.USUAL_MORALE
    roll = foes.check_morale(morale, move.dice)
    move.update(foe, morale_checks=max(foe.morale_checks, checks_due), fleeing=not roll.holds)
    move.concerns(foe)
    move.keep_secret(foe.is_secret)
    move.log(MoraleChecked(foe=foe.name, holds=roll.holds))
    move.tell_gm(faces=roll.faces, morale=morale, assumed=foe.morale is None)


def roll_reaction(move: Move) -> None:
    faces = move.dice.roll(6, 2, why="reaction")
    move.keep_secret()
    move.log(ReactionRolled(faces=faces, reaction=foes.reaction(sum(faces))))
