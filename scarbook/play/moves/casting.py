"""A spell cast with no roll. One that is rolled is an action, in `rolling`."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from campaigns.journal.moves import Move
from campaigns.refusals import Refusal
from foes.models import Figure
from foes.moves import hits
from rules import foes
from rules.saves import Save
from scarbook.play.entries.conditions import Withstood
from scarbook.play.entries.rolls import Cast, FoeSave, FoesSave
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


def saved(move: Move, spell: Spell, figures: Sequence[Figure]) -> list[Figure]:
    """Roll and log each foe's save, as in B/X, and return those that make it."""
    faces = move.dice.roll(20, len(figures), why="save")
    save, made = Save(spell.resisted_by), []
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
    dealt = strength(spell) if figures and spell.harms else 0
    shares = spell_effects.shares(spell, figures, dealt)
    figures = [each for each in figures if shares[each] or not dealt]  # the missiles may run out
    move.concerns(*figures)
    hits.aim_at(move, figures, move.number)
    has_save = bool(spell.resisted_by) and foes_save
    withstand = saved(move, spell, figures) if figures and has_save else []
    conditions.tell(move, withstand, Withstood)
    shares |= dict.fromkeys(withstand, dealt // 2)
    blows = spell_effects.strike(move, spell, shares, move.number)
    taken = [each for each in figures if each not in withstand]
    if lasts and (taken or not figures):
        spell_effects.linger(move, spell, spell_effects.offer(spell, taken, friends), move.number)
    return Cast(
        save=spell.resisted_by if has_save and not figures else "",
        left=spell.character.spells_left,
        foe=", ".join(conditions.named(figures)) or None,
        hits=dealt,
        impacts=hits.impacts(blows),
        covered=len(figures),
        is_veiled=any(each.foe.score_hidden for each in figures),
        **spell.caption(),
    )
