"""Wounds, traumas and death."""

from campaigns.journal.moves import Move
from campaigns.limits import check_room
from rules import wounds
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
from sheets.models import Character, Cost, Fate, Trauma, Wound
from sheets.moves import receipts


def suffer(
    move: Move, character: Character, severity: Severity, words: str, origin: int | None = None
) -> Wound | None:
    """Land a wound within a larger move. With no box for it, doom the character."""
    landed, origin = wounds.suffer(character.block, severity), origin or move.number
    if landed is None:
        move.concerns(character)  # for the dead, nothing changes
        if character.fate == Fate.ALIVE:
            move.update(character, fate=Fate.DOOMED)
        if character.fate == Fate.DOOMED:
            receipts.write(move, character, origin, Cost.LIFE)
        move.announce(NoBox(who=character.name))
        return None
    if landed.severity is not severity:
        move.announce(Overflow(severity=landed.severity))
    if landed.severity is Severity.CRITICAL:
        move.announce(Dying(who=character.name))
    place = {"box": landed.box, "severity": landed.severity}
    return move.create(Wound, character=character, words=words, origin=origin, **place)


def wound(move: Move, character: Character, severity: Severity, words: str = "") -> None:
    suffer(move, character, severity, words)
    move.log(Wounded(who=character.name, severity=severity, words=words))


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
    move.record(WoundErased(who=character.name, severity=wound.severity, words=wound.words))


def set_fate(move: Move, character: Character, fate: Fate) -> None:
    if character.fate != fate:
        move.update(character, fate=fate)
        move.record(FateSet(who=character.name, fate=fate))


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
