from dataclasses import replace

from django import forms
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from accounts.access import Policy
from campaigns.access import TableRequest, shows
from campaigns.forms import EnumField, Words
from campaigns.refusals import cleaned
from journal.door import moves
from journal.moves import Move
from play.moves.rolling import Attempt, roll_action
from play.views.cards import show_card
from rules import rolls, stress
from rules.actions import Action
from rules.rolls import Opposition
from rules.stakes import Danger, Effect, Push, Stakes
from sheets.models import Character


class AttemptForm(forms.Form):
    action = EnumField(Action, label=_("Action"))
    against = forms.ChoiceField(
        label=_("Against"), choices=[("nature", "nature"), ("score", "score")], required=False
    )
    opposing = forms.IntegerField(
        label=_("Opposing score"), min_value=1, max_value=20, required=False
    )
    effect = EnumField(Effect, label=_("Effect"), required=False)
    danger = EnumField(Danger, label=_("Consequence"), required=False)
    push = EnumField(Push, label=_("Push"), required=False)
    weapon = forms.BooleanField(required=False)
    words = Words(label=_("A few words"))


def read_attempt(data: QueryDict) -> Attempt:
    form = AttemptForm(data)
    opposed = data.get("against") == "score"
    form.fields["opposing"].required, form.fields["opposing"].disabled = opposed, not opposed
    given = cleaned(form)
    return Attempt(
        action=given["action"],
        opposition=Opposition(given["opposing"]) if opposed else None,
        stakes=Stakes(given["effect"], given["danger"]),
        push=given["push"],
        weapon=given["weapon"],
        words=given["words"],
    )


@shows(Policy.KEEPER, Character)
def roll_tray(request: TableRequest, character: Character) -> HttpResponse:
    """Asked again whenever a choice changes, so that the odds come from the rules alone."""
    attempt = read_attempt(request.GET)
    context = {
        "character": character,
        "attempt": attempt,
        "score": character.scores[attempt.action],
        "bonus": replace(attempt, weapon=True).bonus(character),
        "push_brings_trauma": character.track.runs_out(stress.PUSH),
        "odds": rolls.odds(attempt.threshold(character), attempt.opposition),
    }
    return render(request, "play/roll_tray.html", context)


@moves(Policy.KEEPER, Character, answer=show_card)
def roll(request: TableRequest, move: Move, character: Character) -> None:
    roll_action(move, character, read_attempt(request.POST))
