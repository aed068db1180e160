"""What a spell that works does to those whom it covers."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from campaigns.journal.moves import Move
from foes.models import Blow, Figure
from foes.moves import hits
from rules import magic
from rules.bx.workings import SPARE_UNDEAD
from rules.conditions import Duration, Unit
from rules.dice import Dice
from rules.exploring import LIGHTS
from rules.foes import Impact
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


def how_many(dice: Dice, spell: Spell, figures: Sequence[Figure]) -> int:
    """Roll B/X's dice for how many of a group it takes, or give 0 where there is no such limit."""
    if not (spell.working and spell.working.most and len(figures) > 1):
        return 0
    count, sides = spell.working.most
    return sum(dice.roll(sides, count, why="how_many"))


def taken_by(dice: Dice, spell: Spell, figures: Sequence[Figure], most: int) -> list[Figure]:
    """Choose which of them it takes. Its dice for how many are rolled, unless `most` is given."""
    able = [each for each in figures if not is_immune(each, spell)]
    if spell.name == SLEEP:
        able = [each for each in able if int(each.foe.hit_dice) <= MOST_ASLEEP]
        small = [
            each for each in able if (each.foe.hit_dice, each.foe.hd_modifier) <= (MOST_ASLEEP, 0)
        ]
        if not small:
            return able[:1]
        total = sum(dice.roll(8, 2, why="hit_dice"))
        return [small[at] for at in magic.within_hit_dice([e.foe.hit_dice for e in small], total)]
    return able[: most or how_many(dice, spell, able) or None]


def linger(
    move: Move,
    spell: Spell,
    offered: Offer | None,
    origin: int,
    dice: Dice,
    *,
    most: int = 0,
    took: Collection[Figure] = (),
) -> list[Figure]:
    """Lay its condition within a larger move, and return the figures that it takes.

    When it is put right, those that it `took` come first, and stay free if they have been freed.
    It ends for those whom it no longer takes, and newcomers get the time that it has left.
    """
    borne = conditions.brought_by(move, origin) if origin != move.number else []
    if not (offered and spell.working):
        conditions.end(move, borne)
        return []
    earlier = {"name": offered.name, "origin__lt": origin}
    free = [each for each in offered.figures if not each.conditions.filter(**earlier).exists()]
    # Its dice are not spent on those who are under it already.
    figures = sorted(free or offered.figures, key=lambda each: each not in took)
    taken = taken_by(dice, spell, figures, most) if figures else []
    bearers: list[conditions.Bearer] = [*offered.friends, *taken]
    conditions.end(move, [each for each in borne if each.bearer not in bearers])
    had = {*took, *(each.bearer for each in borne)}
    if new := [each for each in bearers if each not in had]:
        lasts = spell.working.lasts
        left, unit = None, Unit.ROUNDS
        if borne:
            left, unit = borne[0].left, Unit(borne[0].unit)
        elif isinstance(lasts, Duration):
            left, unit = lasts.roll(spell.caster_level, dice), lasts.unit
        conditions.lay(move, new, offered.name, left, unit, origin=origin)
    conditions.tell(move, [each for each in figures if each not in taken], Withstood)
    return taken


def shares(
    spell: Spell, figures: Sequence[Figure], dealt: int, earlier: Sequence[Blow] = ()
) -> dict[Figure, int]:
    """Missiles go to one foe until it is down, then to the next, and to the hurt ones first.

    The last gets any left over. The `earlier` blows of a spell that is put right do not count.
    """
    if not (spell.working and spell.working.missiles):
        return dict.fromkeys(figures, dealt)
    own = {blow.figure_id: blow.marked for blow in earlier}
    hurt = {each: each.taken - own.get(each.pk, 0) for each in figures}
    shared, figures = {}, sorted(figures, key=lambda each: -hurt[each])
    for figure in figures:
        needed = dealt if figure == figures[-1] else max(1, figure.foe.hits - hurt[figure])
        shared[figure] = min(dealt, needed)
        dealt -= shared[figure]
    return shared


def strike(
    move: Move,
    spell: Spell,
    dealt: dict[Figure, int],
    origin: int,
    earlier: Sequence[Blow] = (),
    alike: Collection[Figure] = (),
) -> list[Blow]:
    """Part of a larger move. Armour does not stop a spell.

    When it is put right, its `earlier` blows stay on those whose hits are `alike`. The rest are
    dealt afresh, and what the GM said of them still holds.
    """
    fresh = {figure: count for figure, count in dealt.items() if figure not in alike}
    said = {each.figure: each.parried_by for each in earlier if each.parried_by}
    staying = [each for each in earlier if each.figure in alike]
    for blow in staying:
        fell = Impact.FELLS if blow.figure.is_down else Impact.WOUNDS
        blow.impact = fell if blow.marked else Impact.NOTHING
    hits.take_back_all(move, [each for each in earlier if each not in staying], fresh)
    immune = [e for e, count in fresh.items() if count and e not in said and is_immune(e, spell)]
    conditions.tell(move, immune, Withstood)
    return staying + [
        hits.land(move, figure, count, origin, said.get(figure), is_magic=True)
        for figure, count in fresh.items()
        if figure in said or (count and figure not in immune)
    ]
