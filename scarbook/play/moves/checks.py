"""Rolls that open no consequence: a bare save, a class skill, turning, fortune, free dice."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict

from django.utils.translation import gettext as _

from campaigns.journal.moves import Move
from campaigns.refusals import NotOnOffer, Refusal
from foes.models import Figure
from foes.moves import hits
from rules import fortune, notation, saves, skills, stress
from rules.bx import turning
from rules.notation import Fault, Mistake
from rules.saves import Save
from scarbook.play.entries.rolls import (
    DiceThrown,
    FortuneAsked,
    FortuneDie,
    Remark,
    SaveRolled,
    SkillTried,
    UndeadTurned,
)
from scarbook.play.moves import conditions
from sheets.models import Character, FailedSave
from sheets.moves.acts import act
from sheets.moves.stress import pay


def save(move: Move, character: Character, which: Save, about: int | None = None) -> None:
    roll = saves.roll(character.target(which), move.dice)
    move.concerns(character)
    cost = stress.REROLL if about else 0
    facts = SaveRolled(
        character.name, roll.target, roll.face, roll.succeeds, bool(about), cost, which
    )
    move.log(facts, about)
    if not (roll.succeeds or about):
        move.create(FailedSave, character=character, origin=move.number, which=which)


def save_again(move: Move, character: Character, number: int) -> None:
    failed = character.failedsaves.filter(origin=number).first()
    if failed is None:
        raise Refusal(_("That save has already been rolled."), status=409)
    save(move, character, Save(failed.which), about=number)
    pay(move, character, stress.REROLL, number)
    move.delete(failed)


def skill(move: Move, character: Character, key: str) -> None:
    if key not in character.skills:
        raise NotOnOffer
    chance = character.skills[key]
    face, succeeds = skills.attempt(chance, move.dice)
    act(move, character)
    move.log(
        SkillTried(who=character.name, skill=key, face=face, succeeds=succeeds, **asdict(chance))
    )


def turn_undead(
    move: Move, character: Character, undead: str, figures: Sequence[Figure] = ()
) -> None:
    """Roll to turn the figures of one foe. A turning that works takes at least one of them."""
    if not character.turning_level:
        raise NotOnOffer
    roll = turning.turn(character.turning_level, undead, move.dice)
    act(move, character)
    hits.aim_at(move, figures[:1], move.number)
    foe = figures[0].foe if figures else None
    if foe and roll.hit_dice:
        taken = figures[: max(1, roll.hit_dice // max(1, int(foe.hit_dice)))]
        if roll.result is turning.Turning.TURNED:
            conditions.lay(move, taken, "turned")
        else:
            for figure in taken:
                hits.land(move, figure, foe.hits, move.number, defence=None, is_magic=True)
    name, is_veiled = (foe.name, foe.score_hidden) if foe else ("", False)
    move.log(UndeadTurned(character.name, undead, **asdict(roll), foe=name, is_veiled=is_veiled))


def ask_fortune(move: Move, score: int, count: int, words: str = "") -> None:
    faces = move.dice.roll(20, count, why="fortune")
    dice = [FortuneDie(face, under=fortune.read(score, (face,)) == "yes") for face in faces]
    answer = fortune.read(score, faces)
    move.log(FortuneAsked(who=str(move.member), score=score, dice=dice, answer=answer, words=words))


def throw(move: Move, text: str) -> None:
    try:
        terms, end = notation.parse(text)
    except Mistake as mistake:
        raise Refusal(explain(mistake, text), "text") from mistake
    thrown = notation.throw(terms, move.dice)
    move.log(
        DiceThrown(
            who=str(move.member),
            typed=text[:end],
            words=text[end:].strip(),
            dice=thrown.dice,
            total=thrown.total,
        )
    )


def remark(move: Move, text: str) -> None:
    """Dice alone are rolled. With words they are talk, as in "d20 rolls are cursed"."""
    with suppress(Mistake):
        if notation.parse(text)[1] == len(text):
            return throw(move, text)
    return move.record(Remark(who=str(move.member), text=text))


def explain(mistake: Mistake, text: str) -> str:
    causes = {
        Fault.EXPECTED_DICE: _("Dice or a number should come here, as in 3d6+2."),
        Fault.EXPECTED_SIGN: _("A +, - or x should come here."),
        Fault.NO_DICE: _("There are no dice in this. Try 3d6+2."),
        Fault.COUNT: _("Roll from 1 to %(dice)d dice."),
        Fault.SIDES: _("A die has from 2 to %(sides)d sides."),
        Fault.KEPT: _("Keep at least one die, and no more than you roll."),
        Fault.NUMBER: _("A number up to %(number)d should come here."),
        Fault.BRACKET: _("A closing bracket should come here."),
        Fault.LENGTH: _("That is longer than %(length)d characters."),
    }
    limits = {
        "dice": notation.MOST_DICE,
        "sides": notation.MOST_SIDES,
        "number": notation.LARGEST_NUMBER,
        "length": notation.LONGEST,
    }
    before, after = text[: mistake.at][-20:], text[mistake.at :][:20]
    return f"{before}▸{after} – {causes[mistake.fault] % limits}"
