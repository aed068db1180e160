from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from campaigns.access import TableRequest, shows
from campaigns.accounts.access import Policy
from campaigns.journal.door import moves
from campaigns.journal.edits import editor
from campaigns.journal.moves import Move
from campaigns.refusals import cleaned
from sheets.models import Character, Item
from sheets.moves import gear, revealing


class ItemForm(forms.Form):
    name = forms.CharField(label=_("Item"), max_length=80)
    is_weapon = forms.BooleanField(required=False)


@shows(Policy.KEEPER, Item)
def item_tray(request: TableRequest, item: Item) -> HttpResponse:
    context = {"item": item, "recipients": Character.living(request.member)}
    return render(request, "sheets/item_tray.html", context)


@moves(Policy.KEEPER, Character)
def add_item(request: TableRequest, move: Move, character: Character) -> None:
    gear.add(move, character, **cleaned(ItemForm(request.POST)))


@moves(Policy.KEEPER, Item)
def remove_item(request: TableRequest, move: Move, item: Item) -> None:
    gear.remove(move, item)


@moves(Policy.GM, Item)
def reveal_item(request: TableRequest, move: Move, item: Item) -> None:
    revealing.reveal(move, item)


edit_item = editor(Item, gear.edit)
