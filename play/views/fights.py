from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from accounts.access import Policy
from base.forms import EnumField, Words
from campaigns.access import TableRequest, shows
from campaigns.forms import chosen, maybe_chosen
from campaigns.refusals import cleaned
from foes.models import Foe
from foes.moves import hits
from journal.door import moves
from journal.moves import Move
from journal.seen import as_seen
from play.models import Call
from play.moves import calls, fights
from play.party import pointed_at
from play.scene import Scene, present
from rules.actions import Action
from rules.stakes import Danger, Effect
from rules.wounds import Severity
from sheets.models import Character

MOST_BLOWS = 20


class StrikeForm(forms.Form):
    blows = forms.IntegerField(
        label=_("Attacks"), min_value=1, max_value=MOST_BLOWS, required=False
    )
    severity = EnumField(Severity, label=_("Wound"), required=False)
    effective = forms.BooleanField(required=False)


class CallForm(forms.Form):
    action = EnumField(Action, label=_("Action"), required=False)
    opposing = forms.IntegerField(
        label=_("Opposing score"), min_value=1, max_value=20, required=False
    )
    effect = EnumField(Effect, label=_("Effect"), required=False)
    danger = EnumField(Danger, label=_("Consequence"), required=False)
    words = Words(label=_("A few words"))


@shows(Policy.GM, Foe)
def strike_tray(request: TableRequest, foe: Foe) -> HttpResponse:
    context = {
        "foe": foe,
        "unopposed": Scene(request.member).unopposed(foe),
        "characters": {
            each: foe.stakes(each.level, request.campaign).severity
            for each in Character.living(request.member)
        },
    }
    return render(request, "play/strike_tray.html", context)


@moves(Policy.GM, Character)
def strike(request: TableRequest, move: Move, character: Character) -> None:
    foe = chosen(request.POST, "foe", present(request.member))
    given = {name: value for name, value in cleaned(StrikeForm(request.POST)).items() if value}
    fights.strike(move, foe, character, **given)


@moves(Policy.GM)
def next_round(request: TableRequest, move: Move) -> None:
    fights.next_round(move, request.POST.get("round", ""))


@moves(Policy.GM)
def end_fight(request: TableRequest, move: Move) -> None:
    as_seen(request, foes=Scene(request.member).cast)
    fights.end(move)


@moves(Policy.GM, Foe)
def morale(request: TableRequest, move: Move, foe: Foe) -> None:
    as_seen(request, fleeing=foe.fleeing, checks=foe.morale_checks)
    hits.check_morale(move, foe, Scene(request.member).morale_checks_due)


@moves(Policy.GM)
def reaction(request: TableRequest, move: Move) -> None:
    hits.roll_reaction(move)


@shows(Policy.GM)
def call_tray(request: TableRequest) -> HttpResponse:
    context = {"characters": Character.living(request.member), "foes": Scene(request.member).shown}
    return render(request, "play/call_tray.html", context)


@moves(Policy.GM)
def call(request: TableRequest, move: Move) -> None:
    given = cleaned(CallForm(request.POST))
    terms = {name: value for name, value in given.items() if value}
    foe = maybe_chosen(request.POST, "foe", present(request.member).filter(hidden=False))
    calls.call(move, pointed_at(request.member, request.POST), foe, **terms)


@moves(Policy.KEEPER, Call)
def dismiss_call(request: TableRequest, move: Move, call: Call) -> None:
    calls.dismiss(move, call)
