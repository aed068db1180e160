"""A spell cast with no roll. One that is rolled is an action, in `rolling`."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _
from msgspec import structs

from campaigns.journal.moves import Move
from campaigns.refusals import Refusal
from foes.models import Blow, Figure
from foes.moves import hits
from rules import foes
from rules.dice import KeptDice
from rules.magic import On, Tradition
from rules.saves import Save
from scarbook.play.entries.casts import Cast, FoeSave, FoesSave, Reached, Terms
from scarbook.play.entries.conditions import Withstood
from scarbook.play.models import Condition
from scarbook.play.moves import conditions, spell_effects
from sheets.models import Character, Spell, Wound
from sheets.moves import recovery, spells
from sheets.moves.acts import act


def check_castable(spell: Spell) -> None:
    spells.check_ready(spell)
    if spell.character.consequences.filter(spell=spell, ending="").exists():
        message = _("%(spell)s is at stake from its last casting. Keep it or spend it first.")
        raise Refusal(message % {"spell": spell})


def saved(move: Move, save: Save, figures: Sequence[Figure]) -> list[Figure]:
    """Roll and log each foe's save, as in B/X, and return those that make it."""
    faces = move.dice.roll(20, len(figures), why="save")
    made = []
    for foe in dict.fromkeys(each.foe for each in figures):
        number = foe.saves.get(save, foe.spells_save)
        own = {each: face for each, face in zip(figures, faces, strict=True) if each.foe == foe}
        dice = [FoeSave(face, succeeds=face >= number) for face in own.values()]
        (name,) = conditions.named(list(own))
        move.announce(FoesSave(name, save, None if foe.score_hidden else number, dice))
        made += [each for each, face in own.items() if face >= number]
    return made


def cast(move: Move, spell: Spell, *aim: Any, **more: Any) -> None:
    check_castable(spell)
    move.update(spell, spent=True)
    act(move, spell.character)
    move.log(take_effect(move, spell, *aim, foes_save=not spell.is_rolled, **more))


def strength(spell: Spell) -> int:
    """Count the hits that a harmful spell deals with no roll."""
    return spell.strength or foes.UNROLLED_HITS


def is_aimed(spell: Spell) -> bool:
    """Tell whether it can be cast at a foe."""
    on = spell.working.on if spell.working else None
    may_hinder = bool(spell.resisted_by) and on in (None, On.PLACE)
    return spell.harms or on in (On.FOE, On.FOES) or may_hinder


def take_effect(
    move: Move,
    spell: Spell,
    wound: Wound | None = None,
    steps: int = 0,
    *,
    figures: Sequence[Figure] = (),
    friends: Sequence[Character] = (),
    ends: Condition | None = None,
    lasts: bool = False,
    foes_save: bool,
) -> Cast:
    """Apply a spell within a larger move. Aimed at any figure, it begins the rounds."""
    if wound:
        recovery.ease(move, wound, steps or spell.heals or 1)
    elif ends:
        move.concerns(ends.character)
        conditions.end(move, [ends])
    terms = Terms(
        spell=spell.name,
        tradition=Tradition(spell.tradition),
        save=Save(spell.resisted_by) if spell.resisted_by and foes_save else None,
        hits=strength(spell) if spell.harms else 0,
        lingers=lasts,
        round=move.campaign.round,
    )
    cast = reach(move, spell, terms, move.number, figures, friends=friends, before={})
    return cast if is_aimed(spell) and not (wound or ends) else structs.replace(cast, terms=None)


def reach(
    move: Move,
    spell: Spell,
    terms: Terms,
    origin: int,
    figures: Sequence[Figure],
    *,
    friends: Sequence[Character] = (),
    before: Mapping[Figure, Reached],
) -> Cast:
    """Work the spell on its targets. Those that it had reached `before` keep their saves."""
    earlier = list(Blow.objects.filter(campaign=move.campaign, origin=origin)) if before else []
    shares = spell_effects.shares(spell, figures, terms.hits, earlier)
    figures = [each for each in figures if shares[each] or not terms.hits]  # missiles may run out
    move.concerns(*figures)
    hits.aim_at(move, figures, origin)
    new = [each for each in figures if each not in before]
    withstand = saved(move, terms.save, new) if new and terms.save else []
    withstand += [each for each in figures if each in before and before[each].saves]
    conditions.tell(move, withstand, Withstood)
    shares = {each: terms.hits // 2 if each in withstand else shares[each] for each in shares}
    alike = {each for each in figures if each in before and before[each].hits == shares[each]}
    blows = spell_effects.strike(move, spell, shares, origin, earlier, alike)
    failing = [each for each in figures if each not in withstand]
    lingers = terms.lingers and (failing or not figures)
    offered = spell_effects.offer(spell, failing, friends) if lingers else None
    dice, took = KeptDice(move.dice, terms.throws), {e for e in before if before[e].is_taken}
    taken = spell_effects.linger(move, spell, offered, origin, dice, took=took)
    reached = tuple(Reached(shares[each], each in withstand, each in taken) for each in figures)
    return Cast(
        save=terms.save if terms.save and not figures else "",
        left=spell.character.spells_left,
        foe=", ".join(conditions.named(figures)) or None,
        hits=terms.hits if figures else 0,
        impacts=hits.impacts(blows),
        covered=len(figures),
        is_veiled=any(each.foe.score_hidden for each in figures),
        terms=structs.replace(terms, reached=reached, throws=dice.throws),
        **spell.caption(),
    )
