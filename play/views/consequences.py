from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.access import Policy
from campaigns.access import TableRequest
from campaigns.forms import EnumField, chosen
from campaigns.refusals import cleaned
from journal.door import moves
from journal.edits import editor
from journal.moves import Move
from play.models import Consequence
from play.moves import consequences
from rules.consequences import Harm
from rules.wounds import Severity


class TakeForm(forms.Form):
    severity = EnumField(Severity, label=_("Wound"), required=False)
    harm = EnumField(Harm, label=_("Consequence"), required=False)


@moves(Policy.KEEPER, Consequence)
def resist(request: TableRequest, move: Move, consequence: Consequence) -> None:
    consequences.resist(move, consequence)


@moves(Policy.KEEPER, Consequence)
def reroll(request: TableRequest, move: Move, consequence: Consequence) -> None:
    consequences.resist(move, consequence, again=True)


@moves(Policy.KEEPER, Consequence)
def absorb(request: TableRequest, move: Move, consequence: Consequence) -> None:
    protection = chosen(request.POST, "protection", consequence.character.protections.all())
    consequences.absorb(move, consequence, protection)


@moves(Policy.KEEPER, Consequence)
def take(request: TableRequest, move: Move, consequence: Consequence) -> None:
    given = cleaned(TakeForm(request.POST))
    consequences.take(move, consequence, given["severity"] or given["harm"])


@moves(Policy.GM, Consequence)
def waive(request: TableRequest, move: Move, consequence: Consequence) -> None:
    consequences.waive(move, consequence)


edit = editor(Consequence, consequences.edit)
