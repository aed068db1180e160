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
from foes.models import Figure
from rules import rolls, stress
from rules.meetings import Caught, Surprise
from scarbook.play import aiming, attempts
from scarbook.play.aims import Aims
from scarbook.play.moves import amending, rolling
from scarbook.play.moves.amending import PastRoll
from scarbook.play.moves.rolling import Attempt
from scarbook.play.party import load_lines
from scarbook.play.stakes_in_words import StakesInWords, promise
from scarbook.play.told import Told
from scarbook.play.views.cards import show_card
from sheets.models import Character


def choices(
    request: TableRequest, character: Character, attempt: Attempt, aims: Aims, key: str
) -> dict[str, Any]:
    """Gather what both trays show, without a hidden score or anything that follows from it."""

    def is_known(each: Attempt) -> bool:
        return request.member.is_gm or not each.is_veiled

    def number(figure: Figure) -> int | None:
        aimed = attempt.aimed_at(figure)
        return aimed.opposition.number if aimed.opposition and is_known(aimed) else None

    if attempt.spell and attempt.spell.covers_several:
        control = aiming.any_of(aims, aiming.ticked(aims, request.GET) or attempt.figures)
        key = attempt.target.foe.key if attempt.target else ""
    else:
        control = aiming.one_of(aims, attempt.target, key, note=number)
        key = control.key
    typed = attempt.typed_opposition
    otherwise = "nature" if not typed else "save" if typed.is_save else "score"
    return {
        "character": character,
        "attempt": attempt,
        "control": control,
        "known": is_known(attempt),
        "aimed": key or otherwise,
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


def surprise(attempt: Attempt, aims: Aims) -> Surprise | None:
    """Name the surprised side, where it bears on this roll. Players learn it with the blows."""
    side = aims.loses_round(attempt.target.foe) if attempt.target else None
    if not (side and (aims.is_gms or aims.has_come_to_blows)):
        return None
    is_felt = attempt.is_opposed if side is Surprise.PARTY else attempt.catches is Caught.SURPRISED
    return side if is_felt else None


@shows(Policy.KEEPER, Character)
def roll_tray(request: TableRequest, character: Character) -> HttpResponse:
    """Asked again whenever a choice changes, so that the odds come from the rules alone."""
    aims = Aims(request.member, character)
    load_lines([character], ["items", "calls", "wounds"])
    told = Told.to(character, passing.answers(request))
    attempt, key = attempts.suggested(character, request.GET, aims, told)
    weapon = next(
        (e for e in character.lines["items"] if str(e.pk) == request.GET.get("with")), None
    )
    context = choices(request, character, attempt, aims, key)
    context |= {
        "threshold": attempt.threshold(character),
        "push_brings_trauma": character.track.runs_out(stress.PUSH),
        "in_words": StakesInWords(character, attempt, request.member.is_gm, told.stakes(attempt)),
        "occasion": told.occasion(attempt),
        "weapon": weapon,
        "surprise": surprise(attempt, aims),
        "shares": shared(request.member, character, attempt, told),
        "odds": context["known"] and rolls.odds(attempt.threshold(character), attempt.opposition),
    }
    return render(request, "play/roll_tray.html", context)


@moves(Policy.KEEPER, Character, answer=show_card)
def roll(request: TableRequest, move: Move, character: Character) -> None:
    attempt = attempts.read(character, request.POST, Aims(request.member))
    as_seen(request, helpless=attempt.puts_down)
    if attempt.puts_down:
        rolling.put_down(move, character, attempt)
        return
    if attempt.push:
        as_seen(request, trauma=character.track.runs_out(stress.PUSH))
    rolling.roll_action(move, character, attempt)


@shows(Policy.KEEPER, Character)
def amend_tray(request: TableRequest, character: Character, number: int) -> HttpResponse:
    past = PastRoll.find(request.member, character, number)
    aims = past.aims(request.member)
    if request.GET:
        attempt = attempts.read(character, request.GET, aims, past.spell)
    else:
        attempt = past.as_attempt(aims)
    attempt = past.of_its_time(attempt)
    context = choices(request, character, attempt, aims, request.GET.get("against", ""))
    faces, then = attempts.faces(past, request.GET), past.sheet_then()
    facts = rolling.reading_of(then, attempt, past.reread(attempt, faces))
    context["scores"] = then.scores
    context |= {"number": number, "dice": facts, "typed": past.first.real_dice and faces}
    if not context["known"]:
        # Trying the same die against other hidden numbers would sound them out, unseen.
        was = past.standing
        as_it_was = (attempt.action, faces[1]) == (was.action, was.other)
        as_it_was &= set(attempt.figures) == set(past.figures)
        context["dice"] = facts.veiled() if as_it_was else None
    return render(request, "play/amend_tray.html", context)


@moves(Policy.KEEPER, Character, answer=show_card)
def amend(request: TableRequest, move: Move, character: Character, number: int) -> None:
    past = PastRoll.find(request.member, character, number)
    attempt = attempts.read(character, request.POST, past.aims(request.member), past.spell)
    amending.amend(move, past, attempt, attempts.faces(past, request.POST))
