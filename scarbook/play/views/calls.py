from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from campaigns.access import TableRequest, shows
from campaigns.accounts.access import Policy
from campaigns.common.forms import EnumField, Words
from campaigns.journal.door import moves
from campaigns.journal.moves import Move
from campaigns.refusals import cleaned
from rules.actions import Action
from rules.stakes import Danger, Effect
from scarbook.play import aiming
from scarbook.play.aims import Aims
from scarbook.play.models import Call
from scarbook.play.moves import calls
from scarbook.play.party import pointed_at
from sheets.models import Character


class CallForm(forms.Form):
    action = EnumField(Action, label=_("Action"), required=False)
    opposing = forms.IntegerField(
        label=_("Opposing score"), min_value=1, max_value=20, required=False
    )
    effect = EnumField(Effect, label=_("Effect"), required=False)
    danger = EnumField(Danger, label=_("Consequence"), required=False)
    words = Words(label=_("A few words"))


@shows(Policy.GM)
def call_tray(request: TableRequest) -> HttpResponse:
    context = {
        "characters": Character.living(request.member),
        "control": aiming.one_of(Aims(request.member)),
    }
    return render(request, "play/call_tray.html", context)


@moves(Policy.GM)
def call(request: TableRequest, move: Move) -> None:
    given = cleaned(CallForm(request.POST))
    terms = {name: value for name, value in given.items() if value}
    figure = next(iter(aiming.chosen(Aims(request.member), request.POST)), None)
    is_any = figure and request.POST.get("against") == figure.foe.key
    at = figure.foe if figure and is_any else figure
    calls.call(move, pointed_at(request.member, request.POST), at, **terms)


@moves(Policy.KEEPER, Call)
def dismiss_call(request: TableRequest, move: Move, call: Call) -> None:
    calls.dismiss(move, call)
