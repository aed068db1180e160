from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from campaigns.access import TableRequest, shows
from campaigns.accounts.access import Policy
from campaigns.common.forms import EnumField, Words
from campaigns.forms import maybe_chosen
from campaigns.journal.door import moves
from campaigns.journal.moves import Move
from campaigns.journal.seen import as_seen
from campaigns.refusals import NotOnOffer, cleaned
from foes.models import Figure, Foe
from rules.bx import turning
from rules.saves import Save
from scarbook.play.moves import checks
from scarbook.play.scene import Scene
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


def unturned(scene: Scene, foe: Foe) -> list[Figure]:
    turned = {each.figure for each in scene.conditions if each.name == "turned"}
    return [figure for figure in scene.standing(foe) if figure not in turned]


@shows(Policy.KEEPER, Character)
def turning_tray(request: TableRequest, character: Character) -> HttpResponse:
    needs = {hd: turning.needed(character.turning_level, hd) for hd in turning.UNDEAD}
    scene = Scene(request.member)
    undead = {
        foe: needs[turning.column(foe.hit_dice, foe.specials)]
        for foe in scene.shown
        if foe.undead and unturned(scene, foe)
    }
    context = {"character": character, "needs": needs, "present": undead}
    return render(request, "play/turning_tray.html", context)


@moves(Policy.KEEPER, Character, answer=show_card)
def turn_undead(request: TableRequest, move: Move, character: Character) -> None:
    in_sight = Foe.in_sight(request.campaign).filter(undead=True)
    if foe := maybe_chosen(request.POST, "foe", in_sight):
        figures = unturned(Scene(request.member), foe)
        if not figures:
            raise NotOnOffer
        checks.turn_undead(move, character, turning.column(foe.hit_dice, foe.specials), figures)
    else:
        checks.turn_undead(move, character, **cleaned(TurningForm(request.POST)))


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
