from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.access import TableRequest, shows
from campaigns.accounts.access import Policy
from campaigns.common.forms import EnumField, Words
from campaigns.forms import all_chosen
from campaigns.journal.door import moves
from campaigns.journal.moves import Move
from campaigns.refusals import Refusal, cleaned
from foes.models import Foe
from foes.moves import roster
from rules import notation
from rules.conditions import LONGEST, Unit
from scarbook.play import aiming
from scarbook.play.aims import Aims
from scarbook.play.models import Condition, FoeCondition
from scarbook.play.moves import conditions
from scarbook.play.moves.checks import explain
from sheets.models import Character

FOR_CHARACTERS = ("paralysed", "poisoned", "blinded", "asleep", "charmed", "webbed", "blessed")
FOR_FOES = ("asleep", "held", "webbed", "charmed", "turned", "blinded", "invisible")


class DurationForm(forms.Form):
    left = forms.CharField(label=_("For how long"), required=False)
    unit = EnumField(Unit, required=False)


class ConditionForm(forms.Form):
    usual = forms.ChoiceField(choices=[(e, e) for e in FOR_CHARACTERS + FOR_FOES], required=False)
    words = Words(label=_("Condition"))
    helpless = forms.BooleanField(required=False)


def duration(request: TableRequest, move: Move) -> tuple[int | None, Unit]:
    """A number or dice. With neither, it lasts until it is removed."""
    given = cleaned(DurationForm(request.POST))
    typed, unit = given["left"], given["unit"] or Unit.ROUNDS
    if not typed:
        return None, unit
    try:
        terms, end = notation.parse_amount(typed)
    except notation.Mistake as mistake:
        raise Refusal(explain(mistake, typed), "left") from mistake
    left = 0 if typed[end:] else notation.throw(terms, move.dice).total
    if not 1 <= left <= LONGEST:
        message = gettext("Type only a number from 1 to %(most)d, or dice such as 2d4.")
        raise Refusal(message % {"most": LONGEST}, "left")
    return left, unit


def give(request: TableRequest, move: Move, bearers: list[conditions.Bearer]) -> None:
    given = cleaned(ConditionForm(request.POST))
    if not (words := given["usual"] or given["words"]):
        raise Refusal(gettext("Tap a condition, or write one in."), "words")
    conditions.give(move, bearers, words, *duration(request, move), helpless=given["helpless"])


@shows(Policy.KEEPER, Character)
def tray(request: TableRequest, character: Character) -> HttpResponse:
    context = {"character": character, "borne": character.conditions.all(), "usual": FOR_CHARACTERS}
    return render(request, "play/conditions_tray.html", context)


@shows(Policy.GM, Foe)
def foe_tray(request: TableRequest, foe: Foe) -> HttpResponse:
    aims = Aims(request.member)
    standing = [each for each in aims.plights if each.foe == foe and not each.is_down]
    context = {
        "foe": foe,
        "control": aiming.any_of(aims, standing, among=standing),
        "borne": FoeCondition.visible_to(request.member).filter(figure__foe=foe),
        "usual": FOR_FOES,
    }
    return render(request, "play/conditions_tray.html", context)


@moves(Policy.KEEPER, Character)
def add(request: TableRequest, move: Move, character: Character) -> None:
    give(request, move, [character])


@moves(Policy.GM, Foe)
def add_to_foe(request: TableRequest, move: Move, foe: Foe) -> None:
    roster.check_present(foe)
    give(request, move, [*all_chosen(request.POST, "figures", foe.figures.all())])


@moves(Policy.KEEPER, Condition)
def remove(request: TableRequest, move: Move, condition: Condition) -> None:
    conditions.remove(move, [condition])


@moves(Policy.GM, FoeCondition)
def remove_from_foe(request: TableRequest, move: Move, condition: FoeCondition) -> None:
    alike = FoeCondition.visible_to(request.member).filter(
        figure__foe=condition.figure.foe_id, name=condition.name
    )
    conditions.remove(move, [*alike] if "all" in request.POST else [condition])
