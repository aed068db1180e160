"""Between player characters."""

from typing import Any

from django.utils.translation import gettext as _

from campaigns.journal.moves import Move
from campaigns.limits import check_room
from campaigns.refusals import Refusal
from rules import stress
from rules.actions import Action
from rules.contests import Side
from scarbook.play.entries.contests import Challenged, Contestant, Contested, GaveWay, Refused
from scarbook.play.models import Challenge, Stage
from sheets.models import Character
from sheets.moves.stress import pay


def challenge(
    move: Move,
    challenger: Character,
    rival: Character,
    action: Action,
    words: str,
    persuasion: bool,
) -> None:
    check_room(rival.challenges)
    facts: dict[str, Any] = {"action": action, "words": words, "persuasion": persuasion}
    move.create(Challenge, character=rival, challenger=challenger, origin=move.number, **facts)
    move.log(Challenged(who=challenger.name, rival=rival.name, **facts))


def answer(move: Move, challenge: Challenge, action: Action) -> None:
    if challenge.stage != Stage.ASKED:
        raise Refusal(_("That challenge has been answered."), status=409)
    pair = (challenge.challenger, challenge.character)
    actions = (Action(challenge.action), action)
    faces = move.dice.roll(20, 2, why=tuple(each.name for each in pair))
    throws = [
        Side(each.scores[a], face) for each, a, face in zip(pair, actions, faces, strict=True)
    ]
    first, second = [
        Contestant(
            who=character.name,
            action=chosen,
            score=side.score,
            face=side.face,
            succeeds=side.succeeds,
            margin=side.margin,
            has_effect=side.has_effect(other),
            favoured=side.is_favoured(other),
        )
        for character, chosen, side, other in zip(pair, actions, throws, throws[::-1], strict=True)
    ]
    move.log(Contested(sides=(first, second)), about=challenge.origin)
    if challenge.persuasion and throws[0].has_effect(throws[1]):
        move.update(challenge, stage=Stage.PERSUADED)
    else:
        move.delete(challenge)


def refuse(move: Move, challenge: Challenge) -> None:
    if challenge.stage != Stage.PERSUADED:
        raise Refusal(_("There is nothing to refuse yet."), status=409)
    pay(move, challenge.character, stress.REFUSE, challenge.origin)
    move.log(Refused(who=challenge.character.name), about=challenge.origin)
    move.delete(challenge)


def give_way(move: Move, challenge: Challenge) -> None:
    move.log(GaveWay(who=challenge.character.name), about=challenge.origin)
    move.delete(challenge)
