from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from campaigns.access import TableRequest, shows
from campaigns.accounts.access import Policy
from campaigns.common.forms import NumberField
from campaigns.forms import all_chosen
from campaigns.journal.door import moves
from campaigns.journal.moves import Move
from campaigns.journal.seen import as_seen
from campaigns.refusals import cleaned
from rules.words.labels import choices
from rules.wounds import Severity
from scarbook.expedition.models import Service
from scarbook.expedition.moves import days
from scarbook.play.party import living, load_lines
from scarbook.play.views.cards import show_card
from sheets.models import Character, Wound
from sheets.moves.recovery import Recovery


class DaysForm(forms.Form):
    days = NumberField(range(1, 366), label=_("Days of rest"), required=False)
    feeds = forms.BooleanField(required=False)
    pays = forms.BooleanField(required=False)


@shows(Policy.GM)
def new_day_tray(request: TableRequest) -> HttpResponse:
    characters = living(request.member)
    load_lines(characters, ["wounds", "open"])
    wounds = [w for each in characters for w in each.lines["wounds"] if w.takes_first_aid]
    treatable = [wound for wound in wounds if wound.severity == Severity.SERIOUS]
    stock = days.rations(request.campaign, characters)
    context = {
        "characters": characters,
        "recoveries": [(key, str(name)) for key, name in choices("recovery")],
        "untreated": {wound.character for wound in wounds if wound.severity != Severity.SERIOUS},
        "treatable": treatable,
        "stock": stock,
        "rations": sum(item.quantity for item in stock),
        "hungry": list(days.meals(characters, stock).missed),
        "wages": sum(each.wage for each in Service.running(request.campaign)),
    }
    return render(request, "expedition/new_day_tray.html", context)


@moves(Policy.GM, answer=show_card)
def new_day(request: TableRequest, move: Move) -> None:
    """A recovery happens where both the party's tick and the character's own are set."""
    as_seen(request, day=move.campaign.day)
    data, given = request.POST, cleaned(DaysForm(request.POST))
    party = [each for each in Recovery if each in data.getlist("party")]
    plans = {
        character: [each for each in party if each in data.getlist(f"for-{character.pk}")]
        for character in Character.living(request.member)
    }
    serious = Wound.visible_to(request.member).filter(severity=Severity.SERIOUS)
    treated = all_chosen(data, "treat", serious) if "treat" in data else []
    days.pass_days(move, dict(plans), given.pop("days") or 1, treated, **given)
