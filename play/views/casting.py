from django.http import HttpResponse
from django.shortcuts import render

from accounts.access import Policy
from campaigns.access import TableRequest, shows
from campaigns.forms import maybe_chosen
from campaigns.refusals import cleaned
from journal.door import moves
from journal.moves import Move
from play.moves import casting
from play.scene import Scene
from sheets.models import Spell, Wound
from sheets.views.recovery import StepsForm, party_wounds


@shows(Policy.KEEPER, Spell)
def cast_tray(request: TableRequest, spell: Spell) -> HttpResponse:
    context = {
        "spell": spell,
        "wounds": party_wounds(request.member) if spell.heals else [],
        "aims": Scene(request.member).aims if spell.harms or spell.resisted_by else [],
    }
    return render(request, "play/cast_tray.html", context)


@moves(Policy.KEEPER, Spell)
def cast(request: TableRequest, move: Move, spell: Spell) -> None:
    wound = maybe_chosen(request.POST, "wound", Wound.visible_to(request.member))
    against = request.POST.get("against", "")  # from the roll tray, it may be no foe
    target = Scene(request.member).figure(against) if ":" in against else None
    casting.cast(move, spell, wound, cleaned(StepsForm(request.POST))["steps"], target)
