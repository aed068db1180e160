from typing import Any

from django import forms
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_htmx.http import trigger_client_event

from campaigns.access import TableRequest, shows
from campaigns.accounts.access import Policy
from campaigns.journal.door import go_to, moves
from campaigns.journal.models import Entry
from campaigns.journal.moves import Move
from campaigns.journal.seen import as_seen
from campaigns.live.pages import live_page
from campaigns.refusals import Refusal, cleaned
from rules.actions import ABILITIES, HIGHEST_SCORE, LOWEST_SCORE, Action, from_abilities
from rules.bx.classes import FIGHTER, NORMAL_HUMAN
from rules.words.labels import choices
from sheets.models import Character, Fate
from sheets.models.house_class import known_classes
from sheets.moves import creation
from sheets.views.levels import read_calling


class PersonForm(forms.Form):
    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        self.fields.update(
            forms.fields_for_model(Character, ("name", "look", "trade", "alignment"))
        )


def score_fields(group: str, *, required: bool) -> dict[str, forms.Field]:
    return {
        key: forms.IntegerField(
            label=name, min_value=LOWEST_SCORE, max_value=HIGHEST_SCORE, required=required
        )
        for key, name in choices(group)
    }


def suggested_scores(data: QueryDict) -> dict[str, int]:
    form = forms.Form(data)
    form.fields.update(score_fields("ability", required=True))
    return {action.value: score for action, score in from_abilities(cleaned(form)).items()}


class ExistingForm(PersonForm):
    is_ally = forms.BooleanField(required=False)


class SwapForm(forms.Form):
    pair = forms.MultipleChoiceField(label=_("Scores"), choices=choices("action"))


def open_sheet(request: TableRequest, entry: Entry) -> HttpResponse:
    return go_to(request, "sheet", entry.campaign_id, entry.subject_pk(Character))


@shows(Policy.MEMBER)
def new(request: TableRequest) -> HttpResponse:
    member = request.member
    # Someone who lost their phone joins again, usually under the same name.
    namesakes = Character.visible_to(member).filter(owner__person__name__iexact=str(member))
    is_ally = "ally" in request.GET
    context = {
        "known": known_classes(request.campaign).values(),
        "ally": is_ally,
        "chosen": NORMAL_HUMAN if is_ally else FIGHTER,
        "scores": Character().scores,
        "left_behind": namesakes.filter(fate=Fate.ALIVE).exclude(owner=member),
    }
    return live_page(request, "sheets/new.html", context)


@moves(Policy.MEMBER, answer=open_sheet)
def roll_up(request: TableRequest, move: Move) -> None:
    creation.roll_up(move, **cleaned(PersonForm(request.POST)))


@shows(Policy.MEMBER, previews=True)
def suggest(request: TableRequest) -> HttpResponse:
    return trigger_client_event(
        HttpResponse(status=204), "scarbook:fill", {"fields": suggested_scores(request.POST)}
    )


def typed_scores(data: QueryDict) -> dict[str, int]:
    form = forms.Form(data)
    form.fields.update(score_fields("action", required=False))
    given = {name: score for name, score in cleaned(form).items() if score is not None}
    # Abilities count even if nobody asked for the suggestion.
    if len(given) < len(Action) and any(data.get(key) for key in ABILITIES):
        return suggested_scores(data) | given
    return given


@shows(Policy.MEMBER)
def class_terms(request: TableRequest) -> HttpResponse:
    """Say what the chosen class makes of the scores typed so far."""
    try:
        calling, _place = read_calling(request.campaign, request.GET)
        scores = Character(**typed_scores(request.GET)).scores
    except Refusal:  # half typed; making the sheet says what is wrong
        return HttpResponse()
    context = {"chosen": calling.character_class, "scores": scores}
    return render(request, "sheets/new.html#terms", context)


@moves(Policy.MEMBER, answer=open_sheet)
def type_in(request: TableRequest, move: Move) -> None:
    given: dict[str, Any] = cleaned(ExistingForm(request.POST)) | typed_scores(request.POST)
    calling, _place = read_calling(request.campaign, request.POST)
    creation.type_in(move, calling=calling, **given)


@moves(Policy.KEEPER, Character)
def swap(request: TableRequest, move: Move, character: Character) -> None:
    pair = cleaned(SwapForm(request.POST))["pair"]
    if len(pair) != 2:
        raise Refusal(gettext("Pick two scores to swap."))
    as_seen(request, swaps=character.swaps_left)
    creation.swap(move, character, Action(pair[0]), Action(pair[1]))


@moves(Policy.KEEPER, Character, answer=open_sheet)
def promote(request: TableRequest, move: Move, character: Character) -> None:
    creation.set_ally(move, character, is_ally=request.POST.get("to") == "ally")
