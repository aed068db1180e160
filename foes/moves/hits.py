"""What happens to a foe in the scene: hits, soaking them, going down, and losing heart."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from django.utils.translation import gettext as _

from campaigns.journal.moves import Move
from campaigns.refusals import Refusal
from foes.entries import (
    FoeDown,
    FoePut,
    GotPast,
    HitsAdjusted,
    MoraleChecked,
    Soaked,
)
from foes.models import ARMOUR, Blow, Clash, Figure, Foe
from foes.moves import meetings
from rules import foes


def mark(move: Move, figure: Figure, hits: int) -> int:
    """Mark hits, or take back negative ones, in a larger move. Return how many found a box."""
    marked = max(0, min(figure.taken + hits, figure.foe.hits)) - figure.taken
    taken = figure.taken + marked
    was_put_down = figure.is_down and figure.taken < figure.foe.hits  # asleep, say
    falls = was_put_down or taken >= figure.foe.hits
    if falls and not figure.is_down:
        move.announce(FoeDown(foe=str(figure)))
    down_in = (figure.down_in or move.campaign.round) if falls else None
    move.update(figure, taken=taken, down_in=down_in)
    return marked


def spend(move: Move, figure: Figure, defence: str, uses: int) -> None:
    """Negative uses are given back. An immunity has none."""
    if uses and figure.foe.defences.get(defence):
        spent = max(0, figure.spent.get(defence, 0) + uses)
        move.update(figure, spent=figure.spent | {defence: spent})


def give_back_uses(move: Move, blow: Blow) -> None:
    spend(move, blow.figure, ARMOUR, -blow.stopped)
    spend(move, blow.figure, blow.parried_by, -bool(blow.parried_by))


def meet(move: Move, blow: Blow, defence: str | None) -> dict[str, Any]:
    """Set a blow against a defence, or none, whatever it met before. Returns its new fields."""
    figure = blow.figure
    give_back_uses(move, blow)
    landing = figure.landing(0 if defence else blow.dealt, armoured=defence == ARMOUR)
    spend(move, figure, defence or ARMOUR, 1 if defence else landing.stopped)
    marked = blow.marked + mark(move, figure, landing.through - blow.marked)
    return {"marked": max(0, marked), "stopped": landing.stopped, "parried_by": defence or ""}


def land(
    move: Move,
    figure: Figure,
    hits: int,
    origin: int,
    defence: str | None = ARMOUR,
    *,
    is_magic: bool = False,
) -> Blow:
    """Land a blow in a larger move. Armour goes before its own hits, unless `defence` is None."""
    impact = figure.landing(0 if defence else hits, armoured=defence == ARMOUR).impact
    outcome = meet(move, Blow(figure=figure, dealt=hits), defence)
    blow = move.create(Blow, figure=figure, origin=origin, dealt=hits, is_magic=is_magic, **outcome)
    blow.impact = impact
    return blow


def impacts(blows: Sequence[Blow]) -> dict[foes.Impact, int]:
    """Count what the blows that this move has landed did."""
    return dict(Counter(blow.impact for blow in blows if blow.impact))


def take_back(move: Move, blow: Blow) -> None:
    """Erase a blow and its hits, within a larger move."""
    give_back_uses(move, blow)
    if blow.marked:
        mark(move, blow.figure, -blow.marked)
    move.delete(blow)


def take_back_all(move: Move, blows: Sequence[Blow], figures: Iterable[Figure]) -> None:
    """Erase these blows, and bring up to date the copies of `figures` that were read before."""
    struck = {blow.figure_id for blow in blows}
    for blow in blows:
        take_back(move, blow)
    for figure in figures:
        if figure.pk in struck:
            figure.refresh_from_db()


def aim_at(
    move: Move,
    figures: Sequence[Figure],
    origin: int,
    *,
    opposed: bool = False,
    is_talk: bool = False,
) -> None:
    """Note whom an act is aimed at, its own target first. Only that one can oppose it."""
    clashes = [Clash(foe=e.foe, figure=e, origin=origin, is_talk=is_talk) for e in figures]
    if clashes:
        clashes[0].opposed = opposed
    meetings.clash(move, clashes)


def adjust(move: Move, figure: Figure, hits: int) -> None:
    if hits > 0 and figure.taken < figure.foe.hits:
        meetings.come_to_blows(move, figure.foe)
        land(move, figure, hits, move.number, defence=None)
    elif mark(move, figure, hits) and (blow := figure.blows.filter(marked__gt=0).last()):
        move.update(blow, marked=blow.marked - 1, dealt=blow.dealt - 1)
    if move.has_changed:
        move.log(HitsAdjusted(foe=str(figure), more=hits > 0))


def set_down(move: Move, figure: Figure, *, down: bool) -> None:
    if figure.is_down != down:
        if down:
            meetings.come_to_blows(move, figure.foe)
        taken = figure.taken if down else min(figure.taken, figure.foe.hits - 1)
        move.update(figure, taken=taken, down_in=move.campaign.round if down else None)
        move.log(FoePut(foe=str(figure), down=down))


def soak(move: Move, blow: Blow, defence: str) -> None:
    if blow.is_magic and defence == ARMOUR:
        raise Refusal(_("Armour does not stop a spell or a turning."))
    if not blow.marked or defence not in blow.soaks:
        raise Refusal(_("There is no blow to soak, or no use left to soak it with."))
    move.update(blow, **meet(move, blow, defence))
    move.concerns(blow.figure)
    move.log(Soaked(foe=str(blow.figure), defence=defence), about=blow.origin)


def let_past(move: Move, blow: Blow) -> None:
    if blow.is_soaked:
        move.concerns(blow.figure)
        move.update(blow, **meet(move, blow, None))
        move.log(GotPast(foe=str(blow.figure)), about=blow.origin)


def check_morale(move: Move, foe: Foe, checks_due: int) -> None:
    morale = foe.morale or foes.USUAL_MORALE
    roll = foes.check_morale(morale, move.dice)
    move.update(foe, morale_checks=max(foe.morale_checks, checks_due), fleeing=not roll.holds)
    move.concerns(foe)
    move.log(MoraleChecked(foe.name, roll.holds, list(roll.faces), morale, foe.morale is None))
