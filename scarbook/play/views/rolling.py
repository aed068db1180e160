from dataclasses import asdict
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from campaigns.access import TableRequest, shows
from campaigns.accounts.access import Policy
from campaigns.journal.door import moves
from campaigns.journal.moves import Move
from campaigns.journal.seen import as_seen
from campaigns.live import passing
from campaigns.models import Member
from rules import rolls, stress
from scarbook.play import attempts
from scarbook.play.moves import amending, rolling
from scarbook.play.moves.amending import PastRoll
from scarbook.play.moves.rolling import Attempt
from scarbook.play.party import load_lines
from scarbook.play.scene import Aim, Scene
from scarbook.play.stakes_in_words import StakesInWords, promise
from scarbook.play.told import Told
from scarbook.play.views.cards import show_card
from scarbook.play.views.casting import cover_choices
from sheets.models import Character


def choices(
    request: TableRequest, character: Character, attempt: Attempt, aims: list[Aim]
) -> dict[str, Any]:
    """Gather what both trays show, without a hidden score or anything that follows from it."""

    def is_known(each: Attempt) -> bool:
        return request.member.is_gm or not each.is_veiled

    typed = attempt.typed_opposition
    otherwise = "nature" if not typed else "save" if typed.is_save else "score"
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
        "aimed": next((aim.key for aim in aims if attempt.target in aim.figures), otherwise),
    }


def shared(member: Member, character: Character, attempt: Attempt, told: Told) -> str:
    """Give what GMs see on the character's row while the tray is open. Its player can read it."""
    promised = promise(attempt, for_gm=member.is_gm)
    shown = {
        "action": attempt.action,
        "spell": attempt.spell and attempt.spell.name,
        "threshold": attempt.threshold(character),
        "foe": attempt.foes_named,
        "effect": attempt.stakes.likely_effect,
        "danger": attempt.stakes.likely_danger if attempt.has_degrees else None,
        "push": attempt.push,
        "promise": promised and asdict(promised),
        "occasion": told.occasion(attempt),
    }
    return passing.signed(member, character.key, "play/intent.html", shown)


@shows(Policy.KEEPER, Character)
def roll_tray(request: TableRequest, character: Character) -> HttpResponse:
    """Asked again whenever a choice changes, so that the odds come from the rules alone."""
    scene = Scene(request.member)
    load_lines([character], ["items", "calls", "wounds"])
    told = Told.to(character, passing.answers(request))
    attempt = attempts.suggested(request.member, character, request.GET, scene, told)
    aims = scene.aims
    if (fallen := attempt.target) and fallen.is_down:
        aims = [*aims, Aim(fallen.foe.key, fallen.foe.name, [fallen])]
    weapon = next(
        (e for e in character.lines["items"] if str(e.pk) == request.GET.get("with")), None
    )
    context = choices(request, character, attempt, aims)
    context |= {
        "threshold": attempt.threshold(character),
        "push_brings_trauma": character.track.runs_out(stress.PUSH),
        "in_words": StakesInWords(character, attempt, request.member.is_gm, told.stakes(attempt)),
        "occasion": told.occasion(attempt),
        "weapon": weapon,
        "covering": cover_choices(scene, attempt.spell, attempt.covered),
        "at_most": request.GET.get("at_most", ""),
        "shares": shared(request.member, character, attempt, told),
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
    past = PastRoll.find(request.member, character, number)
    scene, met = Scene(request.member), past.met
    if request.GET:
        attempt = attempts.read(request.member, character, request.GET, scene, met)
    else:
        attempt = past.as_attempt()
    attempt = past.of_its_time(attempt)
    aims = [Aim(met.key, str(met), [met])] if met else []
    aims += [aim for aim in scene.aims if met not in aim.figures]
    context = choices(request, character, attempt, aims)
    faces, then = attempts.faces(past, request.GET), past.sheet_then()
    facts = rolling.reading_of(then, attempt, past.reread(attempt, faces))
    context["scores"] = then.scores
    context |= {"number": number, "dice": facts, "typed": past.first.real_dice and faces}
    if not context["known"]:
        # Trying the same die against other hidden numbers would sound them out, unseen.
        was = past.standing
        as_it_was = (attempt.target, attempt.action, faces[1]) == (met, was.action, was.other)
        context["dice"] = facts.veiled() if as_it_was else None
    return render(request, "play/amend_tray.html", context)


@moves(Policy.KEEPER, Character, answer=show_card)
def amend(request: TableRequest, move: Move, character: Character, number: int) -> None:
    past = PastRoll.find(request.member, character, number)
    attempt = attempts.read(request.member, character, request.POST, met=past.met)
    amending.amend(move, past, attempt, attempts.faces(past, request.POST))
