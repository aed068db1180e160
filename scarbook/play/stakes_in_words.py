"""What a roll would bring, in words that a newcomer understands."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from rules import wounds
from rules.consequences import Harm
from rules.foes import Impact
from rules.stakes import Danger, Effect, Push, Stakes
from rules.words.labels import label
from rules.wounds import Severity
from scarbook.play.moves.rolling import Attempt
from scarbook.play.promises import Promise
from sheets.models import Character


def promise(attempt: Attempt, *, for_gm: bool) -> Promise | None:
    if not attempt.is_blow:
        return None
    if attempt.puts_down:
        return Promise(1, {Impact.FELLS: 1})
    return Promise.of(attempt.hits_at_stake, attempt.figures, attempt.spell, for_gm=for_gm)


def effect_in_words(attempt: Attempt, *, for_gm: bool, can_push: bool) -> str:
    if promised := promise(attempt, for_gm=for_gm):
        needs_push = not promised.hits and replace(attempt, push=Push.EFFECT).hits_at_stake
        return _("no hit unless you push") if needs_push and can_push else str(promised)
    return {
        Effect.NONE: _("nothing, unless you push") if can_push else _("nothing"),
        Effect.PARTIAL: _("you get part of it"),
        Effect.NORMAL: _("you do what you meant to"),
        Effect.EXTRA: _("you do more than you meant to"),
    }[attempt.stakes.pushed(attempt.push).likely_effect]


def wound_in_words(character: Character, severity: Severity) -> str:
    """Name the wound, and warn if a full row would make it worse."""
    named = {
        Severity.MINOR: _("a minor wound"),
        Severity.SERIOUS: _("a serious wound"),
        Severity.CRITICAL: _("a critical wound"),
    }
    landing = wounds.suffer(character.block, severity)
    if landing is None:
        return _("death, as no box is free for %(wound)s") % {"wound": named[severity]}
    if landing.severity != severity:
        return _("%(wound)s, as the row above is full") % {"wound": named[landing.severity]}
    return named[severity]


def danger_in_words(character: Character, attempt: Attempt) -> str:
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
    return wound_in_words(character, stakes.severity)


@dataclass(frozen=True)
class StakesInWords:
    character: Character
    attempt: Attempt
    for_gm: bool
    told: Stakes

    @property
    def shows_numbers(self) -> bool:
        """Tell whether the reader knows the foe's numbers, which are the stakes' reason."""
        return self.for_gm or not self.attempt.hides_numbers

    @property
    def stakes(self) -> Stakes:
        return self.attempt.stakes.pushed(self.attempt.push)

    @property
    def effect(self) -> str:
        can_push = not (self.attempt.push or self.character.is_ally)
        return effect_in_words(self.attempt, for_gm=self.for_gm, can_push=can_push)

    @property
    def danger(self) -> str:
        return danger_in_words(self.character, self.attempt)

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
