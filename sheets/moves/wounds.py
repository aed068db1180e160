"""Wounds, traumas and death."""

from dataclasses import dataclass

from campaigns.journal.moves import Move
from campaigns.limits import check_room
from rules import wounds
from rules.words import hurts
from rules.wounds import Mending, Severity, TraumaSource
from sheets.entries.condition import (
    Dying,
    FateSet,
    NoBox,
    Overflow,
    TraumaDeclined,
    TraumaGained,
    TraumaRemoved,
    Wounded,
    WoundErased,
)
from sheets.models import DEPARTED, Character, Cost, Fate, Trauma, Wound
from sheets.moves import receipts

DEPARTURE = "departure"
"""What a death and the sharing out after it both stand on, so that undo takes them together."""


@dataclass(frozen=True)
class Hurt:
    """A wound that is about to land."""

    severity: Severity
    words: str = ""
    cause: str = ""
    nature: hurts.Nature = hurts.Nature.BLOW


def suffer(
    move: Move, character: Character, hurt: Hurt, origin: int | None = None
) -> tuple[Wound | None, str]:
    """Land a wound within a larger move, and return it with what it is called.

    With no box for it, doom the character.
    """
    borne, severity, origin = character.lines["wounds"], hurt.severity, origin or move.number
    landed = wounds.suffer([each.state for each in borne], severity)
    as_bad_as = landed.severity if landed else Severity.CRITICAL
    phrase = hurts.phrase_for(hurt.nature, as_bad_as, move.number, [e.phrase for e in borne])
    if landed is None:
        move.concerns(character)  # for the dead, nothing changes
        if character.fate == Fate.ALIVE:
            move.update(character, fate=Fate.DOOMED)
        if character.fate == Fate.DOOMED:
            receipts.write(move, character, origin, Cost.LIFE)
        move.announce(NoBox(who=character.name))
        return None, hurt.words or phrase
    if landed.severity is not severity:
        move.announce(Overflow(severity=landed.severity))
    if landed.severity is Severity.CRITICAL:
        move.announce(Dying(who=character.name))
    place = {"box": landed.box, "severity": landed.severity}
    told = {"words": hurt.words, "phrase": phrase, "cause": hurt.cause}
    wound = move.create(Wound, character=character, origin=origin, **place, **told)
    return wound, wound.called


def wound(move: Move, character: Character, severity: Severity, words: str = "") -> None:
    _wound, called = suffer(move, character, Hurt(severity, words))
    move.log(Wounded(who=character.name, severity=severity, words=called))


def mend(move: Move, character: Character, mending: Mending) -> None:
    mend_all(move, {row: mending.get(row.box) for row in character.wounds.all()})


def mend_all(move: Move, mended: dict[Wound, wounds.Wound | None]) -> None:
    """Write mended wounds back, lightest box first, so that no two ever share one."""
    move.delete_all([row for row, after in mended.items() if not after])
    move.update_all(
        [
            (row, {"box": after.box, "severity": after.severity, "treated": after.treated})
            for row, after in sorted(mended.items(), key=lambda pair: pair[0].box)
            if after
        ]
    )


def erase(move: Move, wound: Wound) -> None:
    character = wound.character
    mend(move, character, wounds.improve(character.block, {wound.box: len(Severity)}))
    move.record(WoundErased(who=character.name, severity=wound.severity, words=wound.called))


def set_fate(move: Move, character: Character, fate: Fate, cause: str = "") -> None:
    """Only a death has a cause."""
    if character.fate == fate:
        return
    if fate == Fate.DEAD:
        move.update(character, cause=cause)
    if fate in DEPARTED:
        move.trail.stack_on(character, DEPARTURE)
    move.update(character, fate=fate)
    move.record(FateSet(who=character.name, fate=fate, cause=cause if fate == Fate.DEAD else ""))


def add_trauma(move: Move, character: Character, source: TraumaSource, words: str) -> None:
    check_room(character.traumas)
    move.create(Trauma, character=character, source=source, words=words, origin=move.number)
    move.record(TraumaGained(who=character.name, source=source, words=words))


def remove_trauma(move: Move, trauma: Trauma) -> None:
    if trauma.is_offered:
        move.record(TraumaDeclined(who=trauma.character.name))
    else:
        move.record(TraumaRemoved(who=trauma.character.name, words=trauma.words))
    move.delete(trauma)
