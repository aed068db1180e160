from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from campaigns.access import TableRequest, shows
from campaigns.accounts.access import Policy
from campaigns.journal.door import moves
from campaigns.journal.edits import editor
from campaigns.journal.moves import Move
from campaigns.journal.seen import as_seen
from campaigns.live.pages import live_page
from campaigns.refusals import cleaned
from foes.cards import Card
from foes.models import Blow, Encounter, Foe, Place
from foes.moves import roster, survivors
from foes.views.adding import secrecy
from rules.words.labels import choices

BLOWS_LISTED = 40


class EncounterForm(forms.Form):
    name = forms.CharField(label=_("Encounter"), max_length=80)


class SpecialAttackForm(forms.Form):
    attack = forms.ChoiceField(label=_("Special attacks"), choices=choices("special_attack"))
    lacks = forms.BooleanField(required=False)


@shows(Policy.GM)
def encounters(request: TableRequest) -> HttpResponse:
    return live_page(request, "foes/encounters.html", {}, follows=())


def copies_kept(request: TableRequest, foe: Foe) -> int:
    return Foe.in_bestiary(request.member).filter(name=foe.name).count()


@shows(Policy.GM, Foe)
def foe_tray(request: TableRequest, foe: Foe) -> HttpResponse:
    blows = Blow.objects.filter(figure__foe=foe, dealt__gt=0).select_related("figure__foe")
    context = {
        "foe": foe,
        "card": Card(foe),
        "attacks_had": [each.key for each in foe.threats],
        "kept": copies_kept(request, foe),
        "blows": blows.reverse()[:BLOWS_LISTED] if foe.defences else (),
        "encounters": Encounter.visible_to(request.member).only("name"),
    }
    return render(request, "foes/foe_tray.html", context)


@moves(Policy.GM, Foe)
def hide(request: TableRequest, move: Move, foe: Foe) -> None:
    roster.set_hidden(move, foe, hidden=request.POST.get("hidden") == "on")


@moves(Policy.GM, Foe)
def keep(request: TableRequest, move: Move, foe: Foe) -> None:
    as_seen(request, kept=copies_kept(request, foe))
    roster.add(move, [roster.copy_of(foe) | {"count": 1, "hidden": False}], Place.BESTIARY)
    move.entry.quiet = False  # it is the only sign that the tap did something


@moves(Policy.GM, Foe)
def special_attack(request: TableRequest, move: Move, foe: Foe) -> None:
    given = cleaned(SpecialAttackForm(request.POST))
    roster.set_special_attack(move, foe, given["attack"], has=not given["lacks"])


@moves(Policy.GM, Foe)
def meet_again(request: TableRequest, move: Move, foe: Foe) -> None:
    survivors.meet_again(move, foe, **secrecy(request))


@moves(Policy.GM)
def add_encounter(request: TableRequest, move: Move) -> None:
    roster.add_encounter(move, **cleaned(EncounterForm(request.POST)))


@moves(Policy.GM, Encounter)
def bring(request: TableRequest, move: Move, encounter: Encounter) -> None:
    as_seen(request, in_scene=Encounter.prepared_for(move.member).get(pk=encounter.pk).in_scene)
    roster.bring(move, encounter, None, **secrecy(request))


@moves(Policy.GM, Encounter)
def remove_encounter(request: TableRequest, move: Move, encounter: Encounter) -> None:
    roster.remove_encounter(move, encounter)


edit_foe = editor(Foe, roster.edit)
