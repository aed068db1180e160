"""Writing in the ledger of XP due. Each of these is part of a larger move."""

from collections.abc import Sequence

from campaigns.journal.moves import Move
from campaigns.ledger.models import LONGEST_WORDS, Earning, Source
from rules.treasure import GOLD


def whole_xp(lines: Sequence[Earning]) -> int:
    return sum(line.hundredths for line in lines) // GOLD


def earn_for_foes(
    move: Move, line_pk: int | None, name: str, xp: int, xp_each: int
) -> tuple[int | None, int]:
    """Add to a foe's line, or begin it. Less than nothing takes back only what is still due of it.

    Returns the line's id, and the XP that counted.
    """
    line = Earning.objects.filter(pk=line_pk).first() if xp and line_pk else None
    if line:
        xp = max(xp, -line.xp)
        move.update(line, count=max(1, (line.xp + xp) // xp_each))
        set_amount(move, line, (line.xp + xp) * GOLD)
    elif xp > 0:
        terms = {"source": Source.FOES, "origin": move.number, "count": max(1, xp // xp_each)}
        return move.create(Earning, words=name, **terms, **Earning.fields_for(xp * GOLD)).pk, xp
    return line_pk, xp if line else 0


def earn_for_find(move: Move, origin: int, words: str, copper: int) -> int:
    """Add to a find's line. Less than nothing takes back only what is still due of it.

    Returns the copper that counted.
    """
    find = {"source": Source.TREASURE, "origin": origin}
    if line := Earning.objects.filter(campaign=move.campaign, **find).first():
        copper = max(copper, -line.hundredths)
        set_amount(move, line, line.hundredths + copper)
        return copper
    if copper > 0:
        move.create(Earning, words=words[:LONGEST_WORDS], **find, **Earning.fields_for(copper))
    return max(0, copper)


def pay(move: Move, lines: Sequence[Earning], xp: int) -> None:
    """The oldest first. What is not paid stays due, but for odd copper that is left by itself."""
    owed = xp * GOLD + (GOLD if xp and xp >= whole_xp(lines) else 0)
    paid_off = []
    for line in lines:
        if 0 < line.hundredths <= owed:
            paid_off.append(line)
            owed -= line.hundredths
        elif line.hundredths and owed:
            set_amount(move, line, line.hundredths - owed)
            break
    move.delete_all(paid_off)


def set_amount(move: Move, line: Earning, hundredths: int) -> None:
    if hundredths:
        move.update(line, **Earning.fields_for(hundredths))
    else:
        move.delete(line)
