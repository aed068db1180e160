from django.http import HttpResponse
from django.shortcuts import render

from accounts.access import Policy
from campaigns.access import TableRequest, shows
from journal.door import moves
from journal.moves import Move
from play.party import living
from play.views.cards import show_card
from sheets.moves import recovery
from sheets.moves.recovery import Recovery


@shows(Policy.GM)
def new_day_tray(request: TableRequest) -> HttpResponse:
    return render(request, "play/new_day_tray.html", {"characters": living(request.member)})


@moves(Policy.GM, answer=show_card)
def new_day(request: TableRequest, move: Move) -> None:
    """A recovery happens where both the party's tick and the character's own are set."""
    party = [each for each in Recovery if each in request.POST.getlist("party")]
    plans = {
        character: [each for each in party if each in request.POST.getlist(f"for-{character.pk}")]
        for character in living(request.member)
    }
    recovery.new_day(move, dict(plans))
