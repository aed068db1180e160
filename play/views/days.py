from django.http import HttpResponse
from django.shortcuts import render

from accounts.access import Policy
from campaigns.access import TableRequest, shows
from journal.door import moves
from journal.moves import Move
from journal.seen import as_seen
from play.models import Consequence
from play.moves import calls, conditions
from play.party import load_lines
from play.views.cards import show_card
from rules.conditions import Unit
from rules.consequences import Harm
from sheets.models import Character
from sheets.moves import recovery
from sheets.moves.recovery import Recovery


@shows(Policy.GM)
def new_day_tray(request: TableRequest) -> HttpResponse:
    characters = list(Character.living(request.member))
    load_lines(characters, ["wounds", "open"])
    untreated = [
        each for each in characters if any(w.takes_first_aid for w in each.lines["wounds"])
    ]
    context = {"characters": characters, "untreated": untreated}
    return render(request, "play/new_day_tray.html", context)


@moves(Policy.GM, answer=show_card)
def new_day(request: TableRequest, move: Move) -> None:
    """A recovery happens where both the party's tick and the character's own are set."""
    as_seen(request, day=move.campaign.day)
    party = [each for each in Recovery if each in request.POST.getlist("party")]
    plans = {
        character: [each for each in party if each in request.POST.getlist(f"for-{character.pk}")]
        for character in Character.living(request.member)
    }
    rested = [character for character, plan in plans.items() if Recovery.SPELLS in plan]
    # Yesterday's casting must not cost today's spell.
    for at_stake in Consequence.objects.filter(character__in=rested, harm=Harm.SPELL, ending=""):
        move.delete(at_stake)
    calls.lapse(move)
    conditions.count_down(move, Unit.DAYS)
    recovery.new_day(move, dict(plans))
