from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from campaigns.access import TableRequest, shows
from campaigns.accounts.access import Policy
from campaigns.common.forms import NumberField, Words
from campaigns.journal.door import Question, moves
from campaigns.journal.moves import Move
from campaigns.refusals import cleaned
from rules.words.labels import choices
from scarbook.treasure.moves import paying
from sheets.models import Character
from sheets.models.fields import LARGEST_AMOUNT

TRAY = "treasure/pay_tray.html"


class PaymentForm(forms.Form):
    amount = NumberField(range(1, LARGEST_AMOUNT + 1), label=_("How much"))
    coin = forms.ChoiceField(label=_("Coins"), choices=choices("coin"))
    words = Words(label=_("What for"))


@shows(Policy.KEEPER, Character)
def pay_tray(request: TableRequest, character: Character) -> HttpResponse:
    return render(request, TRAY, {"character": character, "typed": {"coin": "gp"}})


@moves(Policy.KEEPER, Character)
def pay(request: TableRequest, move: Move, character: Character) -> None:
    """Pay at once in the coin that was named. Show any other exchange first, and ask."""
    typed = cleaned(PaymentForm(request.POST))
    payment = paying.work_out(character, typed["amount"], typed["coin"])
    terms = f"{payment.handed} {payment.change}"
    if payment.takes_other_coins and request.POST.get("agreed") != terms:
        context = {"character": character, "typed": typed, "terms": terms, **vars(payment)}
        raise Question(render(request, TRAY, context))
    paying.pay(move, character, payment, typed["words"])
