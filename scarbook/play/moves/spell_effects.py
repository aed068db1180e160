"""What a spell that works does to those whom it covers."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.journal.moves import Move
from foes.models import Blow, Figure
from foes.moves import hits
from rules import magic
from rules.bx.workings import SPARE_UNDEAD
from rules.conditions import Duration, Unit
from rules.exploring import LIGHTS
from rules.magic import On, Span
from rules.words.labels import label
from scarbook.play.entries.conditions import Withstood
from scarbook.play.moves import conditions
from sheets.models import Character, Spell

SLEEP = "sleep"
MOST_ASLEEP = 4
"""In hit dice."""


@dataclass(frozen=True)
class Offer:
    """The condition that a spell would leave."""

    name: str
    friends: Sequence[Character] = ()
    figures: Sequence[Figure] = ()


def offer(
    spell: Spell, figures: Sequence[Figure] = (), friends: Sequence[Character] = ()
) -> Offer | None:
    working = spell.working
    if working is None or working.on is On.NOTHING or working.lasts is Span.INSTANT:
        return None
    if working.on in (On.FRIEND, On.FRIENDS, On.CASTER):
        return Offer(working.condition or spell.name, friends or [spell.character])
    if figures and working.condition:
        return Offer(working.condition, figures=figures)
    if working.condition and working.on in (On.FOE, On.FOES):
        return None  # on the caster's sheet, it would read as the caster's own plight
    is_timed = isinstance(working.lasts, Duration) or working.lasts is Span.CONCENTRATION
    return Offer(spell.name, [spell.character]) if is_timed or spell.name in LIGHTS else None


def is_immune(figure: Figure, spell: Spell) -> bool:
    """By its nature, or because the GM wrote the spell among its immunities."""
    foe = figure.foe
    names = {spell.name.replace("-", " "), label(spell.name, "spell").casefold()}
    listed = {name.casefold() for name, uses in foe.defences.items() if uses is None}
    is_listed = any(f"{name} ".startswith(f"{each} ") for name in names for each in listed)
    return is_listed or (foe.undead and spell.name in SPARE_UNDEAD)


def how_many(move: Move, spell: Spell, figures: Sequence[Figure]) -> int:
    """Roll B/X's dice for how many of a group it takes, or give 0 where there is no such limit."""
    if not (spell.working and spell.working.most and len(figures) > 1):
        return 0
    count, sides = spell.working.most
    return sum(move.dice.roll(sides, count, why="how_many"))


def taken_by(move: Move, spell: Spell, figures: Sequence[Figure], most: int) -> list[Figure]:
    """Choose which of them it takes. Its dice for how many are rolled, unless `most` is given."""
    able = [each for each in figures if not is_immune(each, spell)]
    if spell.name == SLEEP:
        able = [each for each in able if int(each.foe.hit_dice) <= MOST_ASLEEP]
        small = [
            each for each in able if (each.foe.hit_dice, each.foe.hd_modifier) <= (MOST_ASLEEP, 0)
        ]
        if not small:
            return able[:1]
        total = sum(move.dice.roll(8, 2, why="hit_dice"))
        return [small[at] for at in magic.within_hit_dice([e.foe.hit_dice for e in small], total)]
    return able[: most or how_many(move, spell, able) or None]


def linger(move: Move, spell: Spell, offered: Offer | None, origin: int, most: int = 0) -> None:
    """Part of a larger move."""
    if not (offered and spell.working):
        return
    free = [e for e in offered.figures if not e.conditions.filter(name=offered.name).exists()]
    figures = free or offered.figures  # its dice are not spent on those who are under it already
    taken = taken_by(move, spell, figures, most) if figures else []
    bearers: list[conditions.Bearer] = [*offered.friends, *taken]
    if bearers:
        lasts = spell.working.lasts
        left, unit = None, Unit.ROUNDS
        if isinstance(lasts, Duration):
            left, unit = lasts.roll(spell.caster_level, move.dice), lasts.unit
        conditions.lay(move, bearers, offered.name, left, unit, origin=origin)
    conditions.tell(move, [each for each in figures if each not in taken], Withstood)


def shares(spell: Spell, figures: Sequence[Figure], dealt: int) -> dict[Figure, int]:
    """Missiles go to one foe until it is down, then to the next, and to the hurt ones first.

    The last gets any left over.
    """
    if not (spell.working and spell.working.missiles):
        return dict.fromkeys(figures, dealt)
    shared, figures = {}, sorted(figures, key=lambda each: -each.taken)
    for figure in figures:
        needed = dealt if figure == figures[-1] else max(1, figure.foe.hits - figure.taken)
        shared[figure] = min(dealt, needed)
        dealt -= shared[figure]
    return shared


def strike(move: Move, spell: Spell, dealt: dict[Figure, int], origin: int) -> list[Blow]:
    """Part of a larger move. Armour does not stop a spell."""
    immune = [figure for figure, count in dealt.items() if count and is_immune(figure, spell)]
    conditions.tell(move, immune, Withstood)
    return [
        hits.land(move, figure, count, origin, defence=None, is_magic=True)
        for figure, count in dealt.items()
        if count and figure not in immune
    ]
