"""First aid, healing magic and the new day."""

from collections.abc import Collection
from enum import StrEnum

from django.utils.translation import gettext as _

from campaigns.journal.moves import Move
from campaigns.models import LAST_DAY
from campaigns.refusals import Refusal
from rules import wounds
from rules.wounds import Severity, TraumaSource
from sheets.entries.condition import Eased, Healed, NewDay, Report, Tended, TraumaOffered, Treated
from sheets.models import Character, Trauma, Wound
from sheets.moves.acts import act
from sheets.moves.wounds import mend


class Recovery(StrEnum):
    STRESS = "stress"
    REST = "rest"
    REPAIRS = "repairs"
    SPELLS = "spells"


def offer_trauma(move: Move, wound: Wound, source: TraumaSource) -> None:
    character = wound.character
    trauma = move.create(
        Trauma,
        character=character,
        source=source,
        cause=wound.words,
        origin=move.number,
        wound_origin=wound.origin,
    )
    move.announce(TraumaOffered(who=character.name, source=source), trauma)


def first_aid(move: Move, healer: Character, wound: Wound) -> None:
    """Tend a critical wound, or treat a serious one so that a long rest will mend it."""
    character = wound.character
    act(move, healer)
    move.link(character)  # the entry tells of the patient
    if wound.severity == Severity.CRITICAL:
        mend(move, character, wounds.improve(character.block, {wound.box: 1}))
        offer_trauma(move, wound, TraumaSource.CRITICAL_WOUND)
        move.log_or_record(Tended(who=character.name, words=wound.words))
    elif wound.takes_first_aid:
        move.update(wound, treated=True)
        move.log_or_record(Treated(who=character.name, words=wound.words))
    else:
        raise Refusal(_("First aid can do no more for that wound. A long rest will mend it."))


def ease(move: Move, wound: Wound, steps: int) -> None:
    """Part of a larger move. Healing magic never leaves a trauma."""
    character = wound.character
    mending = wounds.improve(character.block, {wound.box: steps})
    after = mending.get(wound.box)
    mend(move, character, mending)
    move.announce(
        Eased(
            who=character.name,
            words=wound.words,
            severity=wound.severity,
            now=after.severity if after else None,
        ),
        character,
    )


def heal(move: Move, healer: Character, wound: Wound, steps: int) -> None:
    act(move, healer)
    ease(move, wound, steps)
    move.log_or_record(Healed(who=healer.name, steps=steps))


def new_day(move: Move, plans: dict[Character, Collection[Recovery]], days: int = 1) -> None:
    """Of several days there is one summary, of those to whom something happened."""
    reports = latest = night(move, plans)
    for _day in range(days - 1):
        if all(report.is_empty for report in latest):
            break  # and no later night will differ
        latest = night(move, plans)
        reports = [so_far.plus(more) for so_far, more in zip(reports, latest, strict=True)]
    if days > 1:
        reports = [report for report in reports if not report.is_empty]
    move.update(move.campaign, day=min(move.campaign.day + days, LAST_DAY), day_from=move.number)
    move.log_or_record(NewDay(day=move.campaign.day, reports=reports, days=days))


def night(move: Move, plans: dict[Character, Collection[Recovery]]) -> list[Report]:
    resting = [each for each, plan in plans.items() if Recovery.STRESS in plan]
    stressed = [each for each in resting if each.stress and not each.is_ally]
    names = tuple(each.name for each in stressed)
    faces = dict(zip(stressed, move.dice.roll(6, len(names), names) if names else (), strict=True))
    return [recover(move, each, plan, faces.get(each)) for each, plan in plans.items()]


def recover(
    move: Move, character: Character, plan: Collection[Recovery], face: int | None
) -> Report:
    report = Report(character.name, face)
    if face:
        track = character.track.cleared(face)
        report.stress = character.stress - track.marked
        move.update(character, stress=track.marked)
    if Recovery.REST in plan:
        for wound in character.wounds.all():
            if wounds.scars(wound.state):
                offer_trauma(move, wound, TraumaSource.SERIOUS_WOUND)
        before = character.block
        mending = wounds.long_rest(before)
        mend(move, character, mending)
        report.gone, report.eased = len(before) - len(mending), sum(map(wounds.scars, before))
    if Recovery.REPAIRS in plan:
        for protection in character.protections.filter(spent__gt=0):
            report.uses += protection.spent
            move.update(protection, spent=0)
    if Recovery.SPELLS in plan:
        for spell in character.spells.filter(spent=True):
            report.spells += 1
            move.update(spell, spent=False)
    return report
