"""Making a character, and what class and level decide."""

from django.utils.translation import gettext as _

from campaigns.limits import check_room
from campaigns.refusals import Refusal
from journal.moves import Move
from rules import actions, classes
from rules.actions import Action
from rules.bx.classes import CLASSES, NORMAL_HUMAN
from rules.classes import Calling
from sheets.models import Character


def roll_up(move: Move, name: str) -> Character:
    check_room(Character.visible_to(move.member))
    throws = actions.roll_scores(move.dice)
    scores = {action.value: sum(faces) for action, faces in throws.items()}
    character = move.create(
        Character, owner=move.member, name=name, swaps_left=actions.SWAPS, **scores
    )
    rolled = [{"action": key, "dice": faces, "score": sum(faces)} for key, faces in throws.items()]
    move.record("rolled_up", who=name, scores=rolled)
    return character


def type_in(move: Move, name: str, class_key: str, level: int, **numbers: int) -> Character:
    check_room(Character.visible_to(move.member))
    character = move.create(Character, owner=move.member, name=name, **numbers)
    set_class(move, character, class_key, level)
    move.record("typed_in")
    return character


def swap(move: Move, character: Character, first: Action, second: Action) -> None:
    if not character.swaps_left:
        raise Refusal(_("Both swaps are used."))
    scores = actions.swap(character.scores, first, second)
    if scores != character.scores:
        swapped = {action.value: score for action, score in scores.items()}
        move.update(character, swaps_left=character.swaps_left - 1, **swapped)
        move.record("swapped", who=character.name, first=first, second=second)


def set_class(move: Move, character: Character, class_key: str, level: int) -> None:
    chosen = CLASSES[class_key]
    level = 0 if chosen is NORMAL_HUMAN else max(1, level)
    before = character.callings[0].character_class
    track = character.track.resized(classes.stress_boxes([Calling(chosen, level)]))
    move.update(
        character,
        classes=[{"class": class_key, "level": level}] if level else [],
        martial=character.martial if chosen is before else chosen.martial,
        swaps_left=None,
        stress_boxes=track.boxes,
        stress=track.marked,
    )
    move.record("class", who=character.name, class_key=class_key, level=level)
