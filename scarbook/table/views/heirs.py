"""A death, and playing on with an ally."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from campaigns.access import TableRequest, shows
from campaigns.accounts.access import Policy
from campaigns.common.forms import EnumField
from campaigns.forms import chosen
from campaigns.journal.door import go_to, moves, nothing_more
from campaigns.journal.models import Entry
from campaigns.journal.moves import Move
from campaigns.journal.seen import as_seen
from campaigns.refusals import cleaned
from scarbook.table import heirs
from scarbook.table.moves import people
from sheets.models import Character, Fate
from sheets.moves import wounds


class FateForm(forms.Form):
    fate = EnumField(Fate, label=_("Fate"))


def render_heirs(request: TableRequest, dead: Character) -> HttpResponse:
    context = {"dead": dead, "allies": heirs.allies_for(request.member, dead)}
    return render(request, "table/heirs_tray.html", context)


heirs_tray = shows(Policy.KEEPER, Character)(render_heirs)


def offer_heirs(request: TableRequest, entry: Entry) -> HttpResponse:
    dead = heirs.players_dead(request.member).filter(pk__in=entry.touched_pks(Character)).first()
    if dead and heirs.allies_for(request.member, dead):
        return render_heirs(request, dead)
    return nothing_more(request, entry)


@moves(Policy.KEEPER, Character, answer=offer_heirs)
def set_fate(request: TableRequest, move: Move, character: Character) -> None:
    as_seen(request, fate=character.fate, dying=character.is_dying)
    wounds.set_fate(move, character, **cleaned(FateForm(request.POST)))


def open_the_heir(request: TableRequest, entry: Entry) -> HttpResponse:
    if request.member.is_gm:
        return nothing_more(request, entry)
    return go_to(request, "sheet", entry.campaign_id, entry.subject_pk(Character))


@moves(Policy.KEEPER, Character, answer=open_the_heir)
def play_on(request: TableRequest, move: Move, dead: Character) -> Character:
    offered = [each.pk for each in heirs.allies_for(request.member, dead)]
    ally = chosen(request.POST, "ally", Character.living(request.member).filter(pk__in=offered))
    assert dead.owner
    people.take_over(move, ally, dead.owner)
    return ally
