from dataclasses import replace

from django import forms
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from accounts.access import Policy
from campaigns.access import TableRequest, shows
from campaigns.forms import EnumField, Words, maybe_chosen
from campaigns.refusals import cleaned
from journal.door import moves
from journal.models import Entry
from journal.moves import Move
from play.moves import rolling
from play.moves.rolling import Attempt
from play.views.cards import entry_about, show_card
from rules import rolls, stress
from rules.actions import Action
from rules.bx.classes import FIGHTER
from rules.classes import Calling
from rules.rolls import ActionRoll, Opposition
from rules.saves import Save
from rules.stakes import Danger, Effect, Push, Stakes
from sheets.models import Character, Item, Spell
from sheets.moves import gear


class AttemptForm(forms.Form):
    action = EnumField(Action, label=_("Action"))
    against = forms.ChoiceField(
        label=_("Against"),
        choices=[(key, key) for key in ("nature", "score", "save")],
        required=False,
    )
    opposing = forms.IntegerField(
        label=_("Opposing score"), min_value=1, max_value=20, required=False
    )
    effect = EnumField(Effect, label=_("Effect"), required=False)
    danger = EnumField(Danger, label=_("Consequence"), required=False)
    push = EnumField(Push, label=_("Push"), required=False)
    weapon = forms.BooleanField(required=False)
    words = Words(label=_("A few words"))


def read_attempt(character: Character, data: QueryDict) -> Attempt:
    form, against = AttemptForm(data), data.get("against")
    opposed = against in ("score", "save")
    form.fields["opposing"].required, form.fields["opposing"].disabled = opposed, not opposed
    given = cleaned(form)
    return Attempt(
        action=given["action"],
        opposition=Opposition(given["opposing"], is_save=against == "save") if opposed else None,
        stakes=Stakes(given["effect"], given["danger"]),
        push=given["push"],
        weapon=given["weapon"],
        words=given["words"],
        spell=maybe_chosen(data, "spell", character.spells.all()),
        ammunition=maybe_chosen(data, "ammunition", character.items.all()),
    )


def suggested(character: Character, data: QueryDict) -> Attempt:
    """The tray as it opens from an action, a weapon or a spell, or as its choices now stand."""
    attempt = read_attempt(character, data)
    if attempt.spell and "against" not in data:
        save = Calling(FIGHTER, 1).saves[Save(attempt.spell.resisted_by or Save.SPELLS)]
        return replace(attempt, opposition=Opposition(save, is_save=True))
    if attempt.action is Action.SHOOT and "ammunition" not in data:
        weapon = maybe_chosen(data, "with", character.items.all())
        return replace(attempt, ammunition=gear.likely_ammunition(character, weapon))
    return attempt


def as_rolled(character: Character, reading: Entry) -> Attempt:
    facts = reading.facts
    effect, danger = facts["stated"]["effect"], facts["stated"]["danger"]
    return Attempt(
        action=Action(facts["action"]),
        opposition=facts["opposition"] and Opposition(**facts["opposition"]),
        stakes=Stakes(effect and Effect(effect), danger and Danger(danger)),
        weapon=facts["weapon"],
        words=facts["words"],
        spell=character.spells.filter(pk__in=reading.touched_pks(Spell)).first(),
        ammunition=character.items.filter(pk__in=reading.touched_pks(Item)).first(),
    )


@shows(Policy.KEEPER, Character)
def roll_tray(request: TableRequest, character: Character) -> HttpResponse:
    """Asked again whenever a choice changes, so that the odds come from the rules alone."""
    attempt = suggested(character, request.GET)
    context = {
        "character": character,
        "attempt": attempt,
        "score": character.scores[attempt.action],
        "push_brings_trauma": character.track.runs_out(stress.PUSH),
        "odds": rolls.odds(attempt.threshold(character), attempt.opposition),
    }
    return render(request, "play/roll_tray.html", context)


@moves(Policy.KEEPER, Character, answer=show_card)
def roll(request: TableRequest, move: Move, character: Character) -> None:
    rolling.roll_action(move, character, read_attempt(character, request.POST))


@shows(Policy.KEEPER, Character)
def amend_tray(request: TableRequest, character: Character, number: int) -> HttpResponse:
    reading = rolling.standing_reading(entry_about(request, character, number, "roll"))
    attempt = read_attempt(character, request.GET) if request.GET else as_rolled(character, reading)
    faces = reading.facts["own"], reading.facts["other"]
    roll = ActionRoll(attempt.threshold(character), attempt.opposition, *faces)
    context = {"character": character, "attempt": attempt, "number": number, "roll": roll}
    return render(request, "play/amend_tray.html", context)


@moves(Policy.KEEPER, Character, answer=show_card)
def amend(request: TableRequest, move: Move, character: Character, number: int) -> None:
    entry = entry_about(request, character, number, "roll")
    rolling.amend(move, character, entry, read_attempt(character, request.POST))
