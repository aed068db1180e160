from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.access import TableRequest, shows
from campaigns.accounts.access import Policy
from campaigns.common.forms import EnumField, Words
from campaigns.journal.door import moves
from campaigns.journal.moves import Move
from campaigns.journal.seen import as_seen
from campaigns.refusals import NotOnOffer, cleaned
from foes.models import Figure
from foes.moves import meetings
from rules.bx import turning
from rules.saves import Save
from rules.words.labels import label
from scarbook.play import aiming
from scarbook.play.aims import Aims
from scarbook.play.moves import checks
from scarbook.play.views.cards import show_card
from sheets.models import Character

COMMON_DICE = ("d4", "d6", "2d6", "d8", "d12", "d20", "d%")


class SaveForm(forms.Form):
    which = EnumField(Save, label=_("Save"))


class TurningForm(forms.Form):
    undead = forms.ChoiceField(label=_("Undead"), choices=[(hd, hd) for hd in turning.UNDEAD])


class FortuneForm(forms.Form):
    score = forms.IntegerField(label=_("Score"), min_value=1, max_value=21)
    count = forms.IntegerField(label=_("Dice"), min_value=1, max_value=2)
    words = Words(label=_("The question"))


class DiceForm(forms.Form):
    text = forms.CharField(label=_("Dice"))


@moves(Policy.KEEPER, Character, answer=show_card)
def save(request: TableRequest, move: Move, character: Character) -> None:
    checks.save(move, character, **cleaned(SaveForm(request.POST)))


@moves(Policy.KEEPER, Character, answer=show_card)
def save_again(request: TableRequest, move: Move, character: Character, number: int) -> None:
    as_seen(request, stress=character.stress)
    checks.save_again(move, character, number)


@moves(Policy.KEEPER, Character, answer=show_card)
def skill(request: TableRequest, move: Move, character: Character) -> None:
    move.make_secret("secret" in request.POST)
    checks.skill(move, character, request.POST.get("skill", ""))


def unturned(aims: Aims) -> list[Figure]:
    return [e for e in aims.figures if e.foe.undead and aims.plights[e].condition != "turned"]


@shows(Policy.KEEPER, Character)
def turning_tray(request: TableRequest, character: Character) -> HttpResponse:
    needs = {hd: in_words(turning.needed(character.turning_level, hd)) for hd in turning.UNDEAD}
    aims = Aims(request.member)

    def need(figure: Figure) -> str:
        foe = figure.foe
        return needs[turning.column(foe.hit_dice, foe.specials)] if aims.knows_numbers(foe) else ""

    undead = unturned(aims)
    first = next((aim.figures[0] for aim in aims.grouped(undead)), None)
    control = aiming.one_of(aims, first, among=undead, note=need)
    context = {"character": character, "needs": needs, "control": control}
    return render(request, "play/turning_tray.html", context)


def in_words(need: int | str) -> str:
    if isinstance(need, int):
        return gettext("%(need)s or over on 2d6") % {"need": need}
    return label(need, "turning")


@moves(Policy.KEEPER, Character, answer=show_card)
def turn_undead(request: TableRequest, move: Move, character: Character) -> None:
    """It takes the chosen figure first, and then as many of its band as the dice allow."""
    aims = Aims(request.member)
    if chosen := aiming.chosen(aims, request.POST):
        foe = chosen[0].foe
        band = [each for each in unturned(aims) if each.foe == foe]
        if not band:
            raise NotOnOffer
        band.sort(key=lambda each: each != chosen[0])
        checks.turn_undead(move, character, turning.column(foe.hit_dice, foe.specials), band)
        return
    checks.turn_undead(move, character, **cleaned(TurningForm(request.POST)))
    if aims.figures:  # undead, perhaps, that the GM has not marked so
        meetings.come_to_blows(move, aims.figures[0].foe)


@shows(Policy.MEMBER)
def dice_tray(request: TableRequest) -> HttpResponse:
    return render(request, "play/dice_tray.html", {"common": COMMON_DICE})


@moves(Policy.MEMBER, answer=show_card)
def fortune(request: TableRequest, move: Move) -> None:
    move.make_secret("secret" in request.POST)
    checks.ask_fortune(move, **cleaned(FortuneForm(request.POST)))


@moves(Policy.MEMBER, answer=show_card)
def throw(request: TableRequest, move: Move) -> None:
    move.make_secret("secret" in request.POST)
    checks.throw(move, **cleaned(DiceForm(request.POST)))
