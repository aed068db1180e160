import re
from collections.abc import Iterable
from statistics import fmean

from django import forms
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from campaigns.access import TableRequest, shows
from campaigns.accounts.access import Policy
from campaigns.common.forms import EnumField, Words
from campaigns.forms import chosen, maybe_chosen
from campaigns.journal.door import moves
from campaigns.journal.edits import editor
from campaigns.journal.moves import Move
from campaigns.journal.seen import as_seen
from campaigns.refusals import cleaned
from foes import presets
from foes.models import Foe
from rules.consequences import Harm
from rules.special_attacks import danger_of_damage
from rules.stakes import Stakes
from rules.words import hurts
from rules.words.labels import choices, label
from rules.wounds import Severity
from scarbook.play.models import Consequence
from scarbook.play.moves import conditions, consequences
from scarbook.play.party import pointed_at
from scarbook.play.views.conditions import duration
from sheets.models import Character


class TakeForm(forms.Form):
    severity = EnumField(Severity, label=_("Wound"), required=False)
    harm = EnumField(Harm, label=_("Consequence"), required=False)
    lingers = forms.BooleanField(required=False)


class DealForm(forms.Form):
    severity = EnumField(Severity, label=_("Wound"), required=False)
    save_with = forms.ChoiceField(label=_("Save"), choices=choices("save_or_action"))
    hard = forms.BooleanField(required=False)
    armour_applies = forms.BooleanField(required=False)
    effective = forms.BooleanField(required=False)
    words = Words(label=_("What happens"))
    cause = Words(label=_("Cause"))
    nature = EnumField(hurts.Nature, label=_("Cause"), required=False)
    lingers = forms.BooleanField(required=False)
    condition = Words(label=_("Condition"))
    wound_too = EnumField(Severity, label=_("Wound"), required=False)


def level_of(characters: Iterable[Character], data: QueryDict) -> float:
    """Return the mean level of those who are chosen, and until then of the party."""
    characters = list(characters)
    picked = [each for each in characters if str(each.pk) in data.getlist("characters")]
    return fmean([each.level for each in picked or characters if picked or not each.is_ally] or [1])


@shows(Policy.GM)
def deal_tray(request: TableRequest) -> HttpResponse:
    foe = maybe_chosen(request.GET, "foe", Foe.in_scene(request.member))
    characters = Character.living(request.member)
    level, rolled = level_of(characters, request.GET), request.GET.get("rolled", "")
    if rolled := (rolled if re.fullmatch(r"-?[0-9]{1,19}", rolled) else ""):
        preset = presets.Preset(
            severity=Stakes(danger=danger_of_damage(int(rolled), level)).severity
        )
    elif foe and (spell := request.GET.get("spell")) in presets.SPELLS:
        preset = presets.for_spell(foe, spell, level)
    else:
        preset = presets.for_dealing(foe, request.GET.get("attack"), level)
    spells = sorted(presets.SPELLS, key=lambda key: label(key, "spell"))
    context = {"characters": characters, "foe": foe, "preset": preset, "spells": spells}
    dice = {"rolled": rolled, "here": request.path} if rolled else {}
    return render(request, "play/deal_tray.html", {**context, **dice})


@moves(Policy.GM)
def deal(request: TableRequest, move: Move) -> None:
    deal_as_typed(request, move)


def deal_as_typed(request: TableRequest, move: Move) -> None:
    characters = pointed_at(request.member, request.POST)
    terms = cleaned(DealForm(request.POST))
    foe = maybe_chosen(request.POST, "foe", Foe.in_scene(request.member))
    wound_too, condition = terms.pop("wound_too"), terms.pop("condition")
    if terms["lingers"]:
        terms["severity"] = wound_too
        if not condition:
            condition, terms["words"] = terms["words"], ""
        terms["condition"] = conditions.key_of(condition) or consequences.HINDERED
        terms["left"], terms["unit"] = duration(request, move)
    terms["harm"] = Harm.WOUND if terms["severity"] else Harm.STORY
    terms["severity"] = terms["severity"] or Severity.SERIOUS
    if foe and not terms["cause"]:
        terms["cause"] = presets.cause_of(foe)
    # A fire beetle does not burn, so a foe's name tells nothing.
    said = f"{terms['cause']} {terms['words']}".replace(foe.name if foe else "", "")
    if hurts.nature_in(said) or not terms["nature"]:
        terms["nature"] = hurts.likely_nature(said, terms["save_with"])
    consequences.deal(move, characters, foe, **terms)


def check_price(request: TableRequest, consequence: Consequence) -> None:
    consequences.check_open(consequence)
    cost, failed = consequence.save_cost, len(consequence.failed)
    as_seen(request, cost=cost, failed=failed, trauma=consequence.save_brings_trauma)


@moves(Policy.KEEPER, Consequence)
def resist(request: TableRequest, move: Move, consequence: Consequence) -> None:
    check_price(request, consequence)
    consequences.resist(move, consequence)


@moves(Policy.KEEPER, Consequence)
def reroll(request: TableRequest, move: Move, consequence: Consequence) -> None:
    check_price(request, consequence)
    consequences.resist(move, consequence, again=True)


@moves(Policy.KEEPER, Consequence)
def absorb(request: TableRequest, move: Move, consequence: Consequence) -> None:
    protection = chosen(request.POST, "protection", consequence.character.protections.all())
    consequences.check_open(consequence)
    as_seen(request, cost=consequence.protections.get(protection))
    consequences.absorb(move, consequence, protection)


@moves(Policy.KEEPER, Consequence)
def take(request: TableRequest, move: Move, consequence: Consequence) -> None:
    given = cleaned(TakeForm(request.POST))
    consequences.check_open(consequence)
    as_seen(request, outcome=consequence.outcome)
    if given["lingers"]:
        consequences.take(move, consequence, Harm.STORY, lingers=True)
    else:
        consequences.take(move, consequence, given["severity"] or given["harm"])


@moves(Policy.GM, Consequence)
def waive(request: TableRequest, move: Move, consequence: Consequence) -> None:
    consequences.waive(move, consequence)


edit = editor(Consequence, consequences.edit)
