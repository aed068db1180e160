from django.utils.translation import gettext as _

from campaigns.journal.moves import Move
from campaigns.refusals import Refusal
from rules import stress
from rules.wounds import TraumaSource
from sheets.entries.condition import RanOut, StressCleared, StressMarked
from sheets.models import Character, Trauma


def pay(move: Move, character: Character, cost: int, origin: int | None = None) -> Trauma | None:
    """Mark stress within a larger move. Running out brings a refill, and returns its trauma."""
    if cost and character.is_ally:
        raise Refusal(_("An ally has no stress to spend."))
    payment = stress.pay(character.track, cost, move.dice)
    move.update(character, stress=payment.track.marked)
    if not payment.refill:
        return None
    source = TraumaSource.STRESS
    trauma = move.create(Trauma, character=character, source=source, origin=origin or move.number)
    move.announce(RanOut(who=character.name, refill=payment.refill), trauma)
    return trauma


def mark(move: Move, character: Character) -> None:
    pay(move, character, 1)
    move.record(StressMarked(who=character.name, left=character.track.free))


def clear(move: Move, character: Character) -> None:
    if character.stress:
        move.update(character, stress=character.track.cleared(1).marked)
        move.record(StressCleared(who=character.name, left=character.track.free))
