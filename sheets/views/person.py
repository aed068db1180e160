"""Who a character is: a name, a look, a former trade, alignment and languages."""

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _
from django_htmx.http import trigger_client_event

from campaigns.access import TableRequest, shows
from campaigns.accounts.access import Policy
from campaigns.journal.door import moves
from campaigns.journal.moves import Move
from campaigns.refusals import Refusal
from sheets import people
from sheets.models import Character
from sheets.moves import creation


@shows(Policy.KEEPER, Character)
def about(request: TableRequest, character: Character) -> HttpResponse:
    return render(request, "sheets/about_tray.html", {"character": character})


@moves(Policy.KEEPER, Character)
def describe(request: TableRequest, move: Move, character: Character) -> None:
    creation.describe(move, character)


@shows(Policy.MEMBER, previews=True)
def suggest(request: TableRequest) -> HttpResponse:
    """Fill in a new character's form, where a field is empty or still holds the last roll."""
    dice = import_string(settings.DICE)()
    others = list(Character.visible_to(request.member).values_list("name", flat=True))
    rolled = {
        "name": people.roll_name(dice, others),
        "look": people.roll_look(dice),
        "trade": people.roll_trade(dice),
    }
    fields: dict[str, str] = {}
    for name, words in rolled.items():
        if request.POST.get(name, "").strip() in ("", request.POST.get(f"rolled_{name}")):
            fields |= {name: words, f"rolled_{name}": words}
    if not fields:
        raise Refusal(_("You have written all three. Empty one to roll it."))
    return trigger_client_event(HttpResponse(status=204), "scarbook:fill", {"fields": fields})
