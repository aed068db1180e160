from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from accounts.access import Policy
from campaigns.access import TableRequest, shows
from journal.door import moves
from journal.moves import Move
from journal.seen import as_seen
from play import attempts
from play.moves import rolling
from play.moves.rolling import Attempt
from play.scene import Aim, Scene
from play.views.cards import entry_about, show_card
from rules import rolls, stress
from rules.rolls import ActionRoll
from sheets.models import Character


def choices(
    request: TableRequest, character: Character, attempt: Attempt, aims: list[Aim]
) -> dict[str, Any]:
    """What both trays show. A hidden score is left out here, and all that follows from it."""

    def is_known(each: Attempt) -> bool:
        return request.member.is_gm or not each.is_veiled

    targets = []
    for aim in aims:
        aimed = attempt.aimed_at(aim.figures[0])
        number = aimed.opposition.number if aimed.opposition and is_known(aimed) else None
        targets.append({"aim": aim, "number": number, "chosen": attempt.target in aim.figures})
    return {
        "character": character,
        "attempt": attempt,
        "targets": targets,
        "known": is_known(attempt),
    }


@shows(Policy.KEEPER, Character)
def roll_tray(request: TableRequest, character: Character) -> HttpResponse:
    """Asked again whenever a choice changes, so that the odds come from the rules alone."""
    scene = Scene(request.member)
    attempt = attempts.suggested(request.member, character, request.GET, scene)
    aims = scene.aims
    if (fallen := attempt.target) and fallen.is_down:
        aims = [*aims, Aim(fallen.foe.key, fallen.foe.name, [fallen])]
    context = choices(request, character, attempt, aims)
    context |= {
        "threshold": attempt.threshold(character),
        "push_brings_trauma": character.track.runs_out(stress.PUSH),
        "odds": context["known"] and rolls.odds(attempt.threshold(character), attempt.opposition),
    }
    return render(request, "play/roll_tray.html", context)


@moves(Policy.KEEPER, Character, answer=show_card)
def roll(request: TableRequest, move: Move, character: Character) -> None:
    attempt = attempts.read(request.member, character, request.POST)
    if attempt.push:
        as_seen(request, trauma=character.track.runs_out(stress.PUSH))
    rolling.roll_action(move, character, attempt)


@shows(Policy.KEEPER, Character)
def amend_tray(request: TableRequest, character: Character, number: int) -> HttpResponse:
    entry = entry_about(request, character, number, "roll")
    reading = rolling.standing_reading(entry)
    scene, met = Scene(request.member), attempts.figure_met(reading)
    if request.GET:
        attempt = attempts.read(request.member, character, request.GET, scene, met)
    else:
        attempt = attempts.as_rolled(request.member, character, reading)
    aims = [Aim(met.key, str(met), [met])] if met else []
    aims += [aim for aim in scene.aims if met not in aim.figures]
    context = choices(request, character, attempt, aims)
    faces = attempts.faces(entry, reading, request.GET)
    roll = ActionRoll(attempt.threshold(character), attempt.opposition, *faces)
    facts = rolling.reading_of(character, attempt, roll, marked=0)
    context |= {"number": number, "dice": facts, "typed": rolling.read(entry).real_dice and faces}
    if not context["known"]:
        # Trying the same die against other hidden numbers would sound them out, unseen.
        as_it_was = attempt.target == met and attempt.action == rolling.read(reading).action
        as_it_was &= faces[1] == rolling.read(reading).other
        context["dice"] = facts.veiled() if as_it_was else None
    return render(request, "play/amend_tray.html", context)


@moves(Policy.KEEPER, Character, answer=show_card)
def amend(request: TableRequest, move: Move, character: Character, number: int) -> None:
    entry = entry_about(request, character, number, "roll")
    reading = rolling.standing_reading(entry)
    met = attempts.figure_met(reading)
    attempt = attempts.read(request.member, character, request.POST, met=met)
    rolling.amend(
        move, character, entry, attempt, met, attempts.faces(entry, reading, request.POST)
    )
