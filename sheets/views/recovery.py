from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from campaigns.access import TableRequest, shows
from campaigns.accounts.access import Policy
from campaigns.forms import chosen
from campaigns.journal.door import moves
from campaigns.journal.moves import Move
from campaigns.journal.seen import as_seen
from campaigns.models import Member
from campaigns.refusals import cleaned
from sheets.models import Character, Fate, Wound
from sheets.moves import recovery


class StepsForm(forms.Form):
    steps = forms.IntegerField(label=_("Steps"), min_value=0, max_value=3, required=False)


def party_wounds(member: Member) -> list[Wound]:
    """The worst first, since that is who needs help; among equals, one character's together."""
    wounds = Wound.visible_to(member).exclude(character__fate=Fate.DEAD)
    return sorted(wounds, key=lambda row: (-row.state.severity.rank, row.character_id, -row.box))


@shows(Policy.KEEPER, Character)
def aid_tray(request: TableRequest, character: Character) -> HttpResponse:
    wounds = party_wounds(request.member)
    more_to_treat = sum(wound.takes_first_aid for wound in wounds) > 1
    context = {"character": character, "wounds": wounds, "more_to_treat": more_to_treat}
    return render(request, "sheets/aid_tray.html", context)


@moves(Policy.KEEPER, Character)
def aid(request: TableRequest, move: Move, healer: Character) -> None:
    """A player's one way to change another's sheet: magic of some steps, or first aid."""
    wound = chosen(request.POST, "wound", Wound.visible_to(request.member))
    as_seen(request, severity=wound.severity)
    if steps := cleaned(StepsForm(request.POST))["steps"]:
        recovery.heal(move, healer, wound, steps)
    else:
        recovery.first_aid(move, healer, wound)
