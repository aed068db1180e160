"""What a roll would bring, in words that a newcomer understands."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.consequences import Harm
from rules.stakes import Danger, Effect, Push, Stakes
from rules.words.labels import label
from rules.wounds import Severity
from scarbook.play.moves.rolling import Attempt
from sheets.models import Character


def hits_in_words(attempt: Attempt, *, shows_armour: bool, can_push: bool) -> str:
    hits, target = attempt.hits_at_stake, attempt.target
    stopped = min(hits, target.armour_left) if target and shows_armour and not attempt.spell else 0
    counts = {"hits": hits - stopped, "stopped": stopped}
    if not hits:
        would_land = can_push and replace(attempt, push=Push.EFFECT).hits_at_stake
        return _("no hit unless you push") if would_land else _("no hit")
    if stopped == hits:
        return ngettext("its armour takes it", "its armour takes both hits", hits)
    if stopped:
        return _("its armour takes %(stopped)d, and you land %(hits)d") % counts
    return ngettext("you land %(hits)d hit", "you land %(hits)d hits", hits) % counts


def effect_in_words(attempt: Attempt, *, shows_armour: bool, can_push: bool) -> str:
    if attempt.is_blow:
        return hits_in_words(attempt, shows_armour=shows_armour, can_push=can_push)
    return {
        Effect.NONE: _("nothing, unless you push") if can_push else _("nothing"),
        Effect.PARTIAL: _("you get part of it"),
        Effect.NORMAL: _("you do what you meant to"),
        Effect.EXTRA: _("you do more than you meant to"),
    }[attempt.stakes.pushed(attempt.push).likely_effect]


def danger_in_words(attempt: Attempt) -> str:
    stakes = attempt.stakes.pushed(attempt.push)
    match attempt.harm:
        case Harm.SPELL:
            return _("the spell is spent")
        case Harm.AMMUNITION:
            return _("what you shot or threw is lost")
        case Harm.STORY:
            return {
                Danger.MINOR: _("a small setback"),
                Danger.RISKY: _("real trouble"),
                Danger.GRAVE: _("a disaster"),
            }[stakes.likely_danger]
    return {
        Severity.MINOR: _("a minor wound"),
        Severity.SERIOUS: _("a serious wound"),
        Severity.CRITICAL: _("a critical wound"),
    }[stakes.severity]


@dataclass(frozen=True)
class StakesInWords:
    character: Character
    attempt: Attempt
    shows_numbers: bool
    """Without a foe's numbers, a player gets the stakes and not the reason."""
    told: Stakes

    @property
    def stakes(self) -> Stakes:
        return self.attempt.stakes.pushed(self.attempt.push)

    @property
    def effect(self) -> str:
        can_push = not (self.attempt.push or self.character.is_ally)
        return effect_in_words(self.attempt, shows_armour=self.shows_numbers, can_push=can_push)

    @property
    def danger(self) -> str:
        return danger_in_words(self.attempt)

    @property
    def pushes(self) -> dict[Push, str]:
        """What each would buy."""
        bought: dict[Push, str] = {}
        for push in self.attempt.pushes:
            pushed = replace(self, attempt=replace(self.attempt, push=push))
            if push is Push.EFFECT:
                bought[push] = f"{label(pushed.stakes.likely_effect, 'effect')}: {pushed.effect}"
            else:
                bought[push] = f"{label(pushed.stakes.likely_danger, 'danger')}: {pushed.danger}"
        return bought

    @property
    def reason(self) -> str:
        attempt, unsaid = self.attempt, Stakes()
        if attempt.by_hand != unsaid:
            return ""
        own = attempt.target.foe.own_stakes if attempt.target and attempt.is_blow else unsaid
        if self.told.over(attempt.call.stakes if attempt.call else unsaid) != unsaid:
            return _("The GM says so.")
        if self.shows_numbers and own == unsaid and attempt.stakes != unsaid:
            outmatched = attempt.stakes.effect is not Effect.EXTRA
            return _("It outmatches you.") if outmatched else _("You outmatch it.")
        return _("The GM can change this.")
