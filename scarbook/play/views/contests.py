from django import forms
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from campaigns.access import TableRequest, shows
from campaigns.accounts.access import Policy
from campaigns.common.forms import EnumField, Words
from campaigns.forms import chosen
from campaigns.journal.door import moves
from campaigns.journal.moves import Move
from campaigns.journal.seen import as_seen
from campaigns.refusals import cleaned
from rules.actions import Action
from scarbook.play.models import Challenge
from scarbook.play.moves import contests
from scarbook.play.views.cards import show_card
from sheets.models import Character


class ActionForm(forms.Form):
    action = EnumField(Action, label=_("Action"))


class ChallengeForm(ActionForm):
    words = Words(label=_("A few words"))
    persuasion = forms.BooleanField(required=False)


def rivals_of(request: TableRequest, character: Character) -> QuerySet[Character]:
    return Character.living(request.member).filter(is_ally=False).exclude(pk=character.pk)


@shows(Policy.KEEPER, Character)
def challenge_tray(request: TableRequest, character: Character) -> HttpResponse:
    rivals = rivals_of(request, character)
    return render(request, "play/challenge_tray.html", {"character": character, "rivals": rivals})


@moves(Policy.KEEPER, Character, answer=show_card)
def challenge(request: TableRequest, move: Move, character: Character) -> None:
    rival = chosen(request.POST, "rival", rivals_of(request, character))
    contests.challenge(move, character, rival, **cleaned(ChallengeForm(request.POST)))


@moves(Policy.KEEPER, Challenge, answer=show_card)
def answer(request: TableRequest, move: Move, challenge: Challenge) -> None:
    contests.answer(move, challenge, **cleaned(ActionForm(request.POST)))


@moves(Policy.KEEPER, Challenge)
def refuse(request: TableRequest, move: Move, challenge: Challenge) -> None:
    as_seen(request, trauma=challenge.refusal_brings_trauma)
    contests.refuse(move, challenge)


@moves(Policy.KEEPER, Challenge)
def give_way(request: TableRequest, move: Move, challenge: Challenge) -> None:
    contests.give_way(move, challenge)
