from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from campaigns.access import TableRequest, shows
from campaigns.accounts.access import Policy
from campaigns.common.forms import EnumField
from campaigns.journal.door import moves
from campaigns.journal.moves import Move
from campaigns.journal.seen import as_seen
from campaigns.refusals import cleaned
from rules.armour import USES, Weight
from sheets.models import Character, Item, Protection
from sheets.moves import armour


class ArmourForm(forms.Form):
    weight = EnumField(Weight, label=_("Armour"))


class ProtectionForm(forms.Form):
    name = forms.CharField(label=_("Protection"), max_length=60)
    uses = forms.IntegerField(label=_("Uses"), min_value=0, max_value=20)


@shows(Policy.KEEPER, Character)
def tray(request: TableRequest, character: Character) -> HttpResponse:
    context = {
        "character": character,
        "weights": USES,
        "recipients": Character.living(request.member),
    }
    return render(request, "sheets/armour_tray.html", context)


@moves(Policy.KEEPER, Character)
def wear(request: TableRequest, move: Move, character: Character) -> None:
    armour.wear(move, character, **cleaned(ArmourForm(request.POST)))


@moves(Policy.KEEPER, Item)
def put_on(request: TableRequest, move: Move, item: Item) -> None:
    as_seen(request, holder=item.character_id, quantity=item.quantity)
    armour.put_on(move, item)


@moves(Policy.KEEPER, Character)
def add_protection(request: TableRequest, move: Move, character: Character) -> None:
    armour.add_protection(move, character, **cleaned(ProtectionForm(request.POST)))


@moves(Policy.KEEPER, Protection)
def take_off(request: TableRequest, move: Move, protection: Protection) -> None:
    armour.take_off(move, protection)


@moves(Policy.KEEPER, Protection)
def remove(request: TableRequest, move: Move, protection: Protection) -> None:
    armour.remove(move, protection)


@moves(Policy.KEEPER, Protection)
def mark_use(request: TableRequest, move: Move, protection: Protection) -> None:
    as_seen(request, marked=protection.spent)
    armour.mark(move, protection)


@moves(Policy.KEEPER, Protection)
def clear_use(request: TableRequest, move: Move, protection: Protection) -> None:
    as_seen(request, marked=protection.spent)
    armour.clear(move, protection)
