"""The page of monsters: the campaign's bestiary, and B/X's."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import render

from campaigns.access import TableRequest, shows
from campaigns.accounts.access import Policy
from campaigns.common.search import Query
from campaigns.forms import SearchForm
from campaigns.journal.door import moves
from campaigns.journal.moves import Move
from campaigns.live.pages import live_page
from campaigns.refusals import NotOnOffer, cleaned
from foes import catalogue, describing, names
from foes.cards import Card
from foes.fields import CountField
from foes.models import Encounter, Foe
from foes.moves import roster
from foes.views import adding
from rules.bx.monsters import MONSTERS
from rules.notation import Term


class CountForm(forms.Form):
    count = CountField()


@shows(Policy.GM)
def page(request: TableRequest) -> HttpResponse:
    typed = cleaned(SearchForm(request.GET))["q"]
    own = list(Foe.in_bestiary(request.member).defer("source"))
    monsters = catalogue.called(typed) if typed else catalogue.everything()
    if typed:
        query, copies = Query(typed), {each.name for each in monsters}
        exact = names.in_bestiary(typed, own)
        alike = (foe for foe in own if foe.name in copies or query.finds(foe.name))
        told_of = (foe for foe in own if query.finds(f"{foe.description} {foe.line}"))
        own = list(dict.fromkeys([*exact, *alike, *told_of]))
        monsters = list(dict.fromkeys([*monsters, *catalogue.described_as(typed)]))
    context = {"q": typed, "own": own, "monsters": monsters}
    return live_page(request, "foes/bestiary.html", context, follows=[Foe._meta.label_lower])


@shows(Policy.GM)
def monster_tray(request: TableRequest) -> HttpResponse:
    """Show one of B/X's monsters with the numbers that it would have in this campaign."""
    if not (monster := MONSTERS.get(request.GET.get("monster", ""))):
        raise NotOnOffer
    armour = roster.suggested_armour(monster.armour_class, request.campaign)
    foe = Foe(**describing.shipped(monster), **armour)
    namesakes = Foe.in_bestiary(request.member).filter(name=foe.name, hit_dice=foe.hit_dice)
    context = {
        "monster": monster,
        "foe": foe,
        "card": Card(foe),
        "is_kept": namesakes.exists(),
        "encounters": Encounter.visible_to(request.member).only("name"),
    }
    return render(request, "foes/monster_tray.html", context)


@moves(Policy.GM)
def add(request: TableRequest, move: Move) -> None:
    """Add a monster of the bestiary or of B/X to the scene, an encounter or the bestiary."""
    if not (known := adding.tapped(request)):
        raise NotOnOffer
    count = cleaned(CountForm(request.POST))["count"] or [Term(known.get("count", 1))]
    adding.add(request, move, [known | {"count": count}])
    move.entry.quiet = False  # it may be the only sign that the tap did something
