from collections.abc import Sequence
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from campaigns.access import TableRequest, shows
from campaigns.accounts.access import Policy
from campaigns.forms import all_chosen, maybe_chosen
from campaigns.journal.door import moves
from campaigns.journal.moves import Move
from campaigns.journal.tags import to
from campaigns.refusals import cleaned
from foes.models import Figure
from rules.magic import On
from scarbook.play import attempts
from scarbook.play.moves import casting, spell_effects
from scarbook.play.promises import Promise
from scarbook.play.scene import Scene
from sheets.models import Character, Spell, Wound
from sheets.views.recovery import StepsForm, party_wounds


def cover_choices(
    scene: Scene, spell: Spell | None, covered: Sequence[Figure]
) -> list[dict[str, Any]]:
    chosen = {figure.foe for figure in covered}
    return [
        {"foe": foe, "count": count, "chosen": foe in chosen}
        for foe in (scene.shown if spell and spell.covers_several else ())
        if (count := len(scene.standing(foe)))
    ]


def promise(request: TableRequest, spell: Spell, figures: Sequence[Figure]) -> Promise | None:
    """Say what it would do to them, unless that depends on their saves."""
    if not (figures and spell.harms) or spell.resisted_by:
        return None
    return Promise.of(casting.strength(spell), figures, spell, for_gm=request.member.is_gm)


def choices(request: TableRequest, spell: Spell) -> dict[str, Any]:
    scene, on = Scene(request.member), spell.working.on if spell.working else None
    is_aimed = spell.harms or on is On.FOE or (spell.resisted_by and on in (None, On.PLACE))
    in_sight = scene.covered([foe.key for foe in scene.shown])
    aims, covered = scene.aims if is_aimed else [], in_sight
    if "covers" in request.GET:
        most = cleaned(attempts.CoverForm(request.GET))["at_most"]
        covered = scene.covered(request.GET.getlist("covers"), most)
    return {
        "spell": spell,
        "wounds": party_wounds(request.member) if spell.heals else [],
        "covering": cover_choices(scene, spell, in_sight),
        "aims": [(aim, promise(request, spell, [scene.figure(aim.key)])) for aim in aims],
        "promise": promise(request, spell, covered),
        "friends": Character.living(request.member) if on in (On.FRIEND, On.FRIENDS) else [],
        "offer": spell_effects.offer(spell, in_sight if on in (On.FOE, On.FOES) else ()),
    }


def aim(request: TableRequest, spell: Spell) -> dict[str, Any]:
    """What was chosen in the tray, as `casting.take_effect` takes it."""
    data, scene = request.POST, Scene(request.member)
    wound = maybe_chosen(data, "wound", Wound.visible_to(request.member))
    against = data.get("against", "")  # from the roll tray, it may be no foe
    target = scene.figure(against) if ":" in against and "covers" not in data else None
    covered, lasts = attempts.covered(scene, data), "lasts" in data
    if spell.is_rolled and spell.working and spell.working.on is On.PLACE:
        target = None  # with no roll it lights the room, and blinds nobody
    elif target and lasts:
        covered = [target]
    living = Character.living(request.member)
    friends = all_chosen(data, "friends", living) if "friends" in data else []
    steps = cleaned(StepsForm(data))["steps"]
    on_whom = {"wound": wound, "target": target, "covered": covered, "friends": friends}
    return on_whom | {"steps": steps, "lasts": lasts}


@shows(Policy.KEEPER, Spell)
def cast_tray(request: TableRequest, spell: Spell) -> HttpResponse:
    context = choices(request, spell) | {"address": to("cast", spell)}
    return render(request, "play/cast_tray.html", context)


@moves(Policy.KEEPER, Spell)
def cast(request: TableRequest, move: Move, spell: Spell) -> None:
    casting.cast(move, spell, **aim(request, spell))
