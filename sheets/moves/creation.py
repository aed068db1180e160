"""Making a character, and what class and level decide."""

from django.utils.translation import gettext as _

from campaigns.journal.moves import Move
from campaigns.limits import check_room
from campaigns.refusals import Refusal
from rules import actions
from rules.actions import Action
from rules.classes import Calling
from sheets import people
from sheets.entries.growth import Described, Promoted, RolledUp, Score, Swapped, TypedIn
from sheets.models import Character
from sheets.moves import levels


def roll_up(move: Move, name: str, **person: str) -> Character:
    check_room(Character.visible_to(move.member))
    throws = actions.roll_scores(move.dice)
    scores = {action.value: sum(faces) for action, faces in throws.items()}
    character = move.create(
        Character,
        owner=move.member,
        maker=move.member,
        name=name,
        swaps_left=actions.SWAPS,
        **scores,
        **person,
    )
    rolled = [Score(key, faces, sum(faces)) for key, faces in throws.items()]
    move.record(RolledUp(who=name, scores=rolled))
    return character


def type_in(move: Move, name: str, calling: Calling, **given: int | str) -> Character:
    check_room(Character.visible_to(move.member))
    given.setdefault("xp", calling.least_xp)
    character = move.create(
        Character, owner=move.member, maker=move.member, name=name, swaps_left=0, **given
    )
    levels.set_calling(move, character, calling)
    move.record(TypedIn(name, levels.listed(character.callings), gained=0))
    return character


def describe(move: Move, character: Character) -> None:
    """Roll its look and its former trade, but leave either as it is if it has been written."""
    rolls = {"look": people.roll_look, "trade": people.roll_trade}
    rolled = {name: roll(move.dice) for name, roll in rolls.items() if not getattr(character, name)}
    if not rolled:
        raise Refusal(_("The look and the trade are both written. Empty one to roll it again."))
    move.update(character, **rolled)
    move.record(Described(character.name, rolled.get("look", ""), rolled.get("trade", "")))


def swap(move: Move, character: Character, first: Action, second: Action) -> None:
    if not character.swaps_left:
        raise Refusal(_("Both swaps are used."))
    scores = actions.swap(character.scores, first, second)
    if scores != character.scores:
        swapped = {action.value: score for action, score in scores.items()}
        move.update(character, swaps_left=character.swaps_left - 1, **swapped)
        move.record(Swapped(who=character.name, first=first, second=second))


def set_ally(move: Move, character: Character, *, is_ally: bool) -> None:
    if character.is_ally != is_ally:
        move.update(character, is_ally=is_ally)
        move.record(Promoted(who=character.name, is_ally=is_ally))
