"""Reading the roll tray: what it opens with, and what it sends."""

from dataclasses import replace

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.common.forms import EnumField, Words
from campaigns.forms import maybe_chosen
from campaigns.models import Member
from campaigns.refusals import Refusal, cleaned
from foes.models import Figure
from rules import foes
from rules.actions import Action
from rules.bx.classes import FIGHTER
from rules.classes import Calling
from rules.rolls import Opposition
from rules.saves import Save
from rules.stakes import Danger, Effect, Push, Stakes
from scarbook.play.models import Call
from scarbook.play.moves.amending import PastRoll
from scarbook.play.moves.rolling import Attempt
from scarbook.play.scene import Scene
from scarbook.play.told import Told
from sheets.models import Character
from sheets.moves import gear


class AttemptForm(forms.Form):
    action = EnumField(Action, label=_("Action"))
    against = forms.RegexField(
        r"^(nature|score|save|foes\.\w+:\d+)$", label=_("Against"), required=False
    )
    opposing = forms.IntegerField(
        label=_("Opposing score"), min_value=1, max_value=20, required=False
    )
    effect = EnumField(Effect, label=_("Effect"), required=False)
    danger = EnumField(Danger, label=_("Consequence"), required=False)
    push = EnumField(Push, label=_("Push"), required=False)
    shown_effect = EnumField(Effect, required=False)
    shown_danger = EnumField(Danger, required=False)
    weapon = forms.BooleanField(required=False)
    lasts = forms.BooleanField(required=False)
    words = Words(label=_("A few words"))


class CoverForm(forms.Form):
    at_most = forms.IntegerField(label=_("At most"), min_value=1, max_value=1000, required=False)


class FacesForm(forms.Form):
    own = forms.IntegerField(label=_("Dice"), min_value=1, max_value=20, required=False)
    other = forms.IntegerField(label=_("Dice"), min_value=1, max_value=20, required=False)


def faces(past: PastRoll, data: QueryDict) -> tuple[int, int]:
    """Read the dice of a roll that is being put right. Only real ones may have been mistyped."""
    typed = cleaned(FacesForm(data)) if past.first.real_dice else {}
    return typed.get("own") or past.standing.own, typed.get("other") or past.standing.other


def covered(scene: Scene, data: QueryDict) -> list[Figure]:
    keys = [key for key in data.getlist("covers") if key]
    figures = scene.covered(keys, cleaned(CoverForm(data))["at_most"])
    if keys and not figures:
        raise Refusal(gettext("That foe has left the scene."), "against")
    return figures


def read(
    member: Member,
    character: Character,
    data: QueryDict,
    scene: Scene | None = None,
    met: Figure | None = None,
) -> Attempt:
    """Read the tray's choices. `met` is a corrected roll's figure, which may have fallen."""
    form, against = AttemptForm(data), data.get("against", "")
    opposed = against in ("score", "save")
    form.fields["opposing"].required, form.fields["opposing"].disabled = opposed, not opposed
    given = cleaned(form)
    attempt = Attempt(
        action=given["action"],
        opposition=Opposition(given["opposing"], is_save=against == "save") if opposed else None,
        stakes=Stakes(given["effect"], given["danger"]),
        push=given["push"],
        weapon=given["weapon"],
        words=given["words"],
        spell=maybe_chosen(data, "spell", character.spells.all()),
        ammunition=maybe_chosen(data, "ammunition", character.items.all()),
        call=answered(character, data),
        by_hand=Stakes(given["effect"], given["danger"]),
    )
    if spell := attempt.spell:
        attempt = replace(attempt, strength=spell.strength, lasts=given["lasts"])
    if met and against == met.key:
        attempt = attempt.aimed_at(met)
    elif spell and "covers" in data:
        figures = [] if opposed else covered(scene or Scene(member), data)
        attempt = attempt.covering(figures) if figures else attempt
    elif ":" in against:
        attempt = attempt.aimed_at((scene or Scene(member)).figure(against))
    if data.get("shown_against", "?") == against:  # it stands on the stakes that its player saw
        shown = Stakes(given["shown_effect"], given["shown_danger"])
        return replace(attempt, stakes=attempt.by_hand.over(shown))
    return with_stakes(character, attempt)


def answered(character: Character, data: QueryDict) -> Call | None:
    """Find the call that the tray named. One that has lapsed or been replaced is no matter."""
    named = data.get("call")
    calls = character.lines["calls"] if named else ()
    return next((each for each in calls if str(each.pk) == named), None)


def with_stakes(character: Character, attempt: Attempt, told: Stakes | None = None) -> Attempt:
    called = attempt.call.stakes if attempt.call else Stakes()
    stakes = attempt.by_hand.over(told or Stakes(), called, attempt.foes_stakes(character))
    return replace(attempt, stakes=stakes)


def suggested(
    member: Member, character: Character, data: QueryDict, scene: Scene, told: Told
) -> Attempt:
    """Set the tray up from an action, a weapon or a spell, or as its choices now stand."""
    try:
        attempt = read(member, character, data, scene)
    except Refusal as refusal:
        if refusal.field != "against":
            raise
        data = data.copy()
        data["against"], data["covers"] = "nature", ""  # its target has left the scene
        attempt = read(member, character, data, scene)
    if "against" not in data:
        attempt = as_it_opens(character, attempt, scene, told)
    if scene.aims and attempt.spell and attempt.spell.covers_several and "covers" not in data:
        first = attempt.target or scene.aims[0].figures[0]  # even if they came after it opened
        attempt = attempt.covering(scene.covered([first.foe.key]) or [first])
    calls = (each for each in character.lines["calls"] if each.action in ("", attempt.action))
    if not (attempt.spell or attempt.call) and (call := next(calls, None)):
        attempt = as_called(attempt, call, scene)  # even one that came after the tray was opened
    attempt = with_stakes(character, attempt, told.stakes(attempt))
    if attempt.push not in attempt.pushes:
        attempt = replace(attempt, push=None)
    if attempt.action is Action.SHOOT and "ammunition" not in data:
        weapon = maybe_chosen(data, "with", character.items.all())
        return replace(attempt, ammunition=gear.likely_ammunition(character, weapon))
    return attempt


def as_it_opens(character: Character, attempt: Attempt, scene: Scene, told: Told) -> Attempt:
    """Choose the target: the one for which the GM has set stakes, or else the likeliest."""
    attempt, told_of = replace(attempt, lasts=bool(attempt.spell)), told.last_foe(attempt)
    aims = [aim for aim in scene.aims if str(aim.figures[0].foe_id) == told_of]
    is_blow = attempt.spell or attempt.action in foes.BLOWS
    if scene.aims and attempt.spell and attempt.spell.covers_several:
        return attempt.aimed_at(aims[0].figures[0]) if aims else attempt
    if aims or (scene.aims and is_blow and told_of != "0"):
        aims = aims or scene.aims
        last = scene.last_aim(character)
        aim = last if last and last in aims else aims[0]
        attempt = attempt.aimed_at(scene.figure(aim.key))
        return replace(attempt, weapon=attempt.weapon or carries_weapon_for(character, attempt))
    if attempt.spell:
        save = Calling(FIGHTER, 1).saves[Save(attempt.spell.resisted_by or Save.SPELLS)]
        return replace(attempt, opposition=Opposition(save, is_save=True))
    return attempt


def as_called(attempt: Attempt, call: Call, scene: Scene) -> Attempt:
    """Whatever the call leaves unsaid stays the player's: the target, the weapon, the words."""
    attempt = replace(attempt, call=call, words=attempt.words or call.words)
    foe = call.foe_in_sight
    if foe and not (attempt.target and attempt.target.foe == foe):
        return attempt.aimed_at(scene.figure(foe.key))
    if call.opposing and not foe:
        return replace(attempt, target=None, opposition=Opposition(call.opposing))
    return attempt


def carries_weapon_for(character: Character, attempt: Attempt) -> bool:
    strikes = not attempt.spell and attempt.action in set(foes.BLOWS) - {Action.SNEAK}
    return strikes and any(item.is_weapon for item in character.lines["items"])
