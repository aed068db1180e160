"""The game's remaining worked examples, and samples of B/X's tables."""

import pytest

from rules import actions, classes, fortune, wounds
from rules.actions import Action
from rules.bx import turning
from rules.bx.classes import CLERIC, DWARF, ELF, HALFLING, MAGIC_USER, THIEF
from rules.bx.spells import ARCANE, DIVINE
from rules.classes import Calling
from rules.contests import Side
from rules.skills import read_skills
from rules.wounds import Severity, Wound


def test_bringing_in_a_classic_character():
    abilities = {"str": 15, "int": 9, "wis": 8, "dex": 12, "con": 12, "cha": 11}
    assert list(actions.from_abilities(abilities).values()) == [14, 12, 12, 12, 15, 11, 10, 9]


def test_a_long_rest_with_a_full_block():
    minor, serious = Severity.MINOR, Severity.SERIOUS
    treated = [Wound(box, serious, treated=True) for box in (2, 3)]
    rested = wounds.long_rest([Wound(0, minor), Wound(1, minor), *treated, Wound(4, serious)])
    assert list(rested.values()) == [Wound(0, minor), Wound(1, minor), Wound(2, serious)]


@pytest.mark.parametrize(
    ("winner", "loser", "margins"),
    [(Side(14, 5), Side(9, 3), (9, 6)), (Side(14, 15), Side(9, 17), (-1, -8))],
)
def test_the_larger_signed_margin_is_favoured(winner, loser, margins):
    assert (winner.margin, loser.margin) == margins
    assert winner.is_favoured(loser)
    assert winner.has_effect(loser)
    assert loser.has_effect(winner)


def test_when_only_one_succeeds_only_that_effect_happens():
    assert not Side(9, 9).has_effect(Side(14, 13))


@pytest.mark.parametrize(
    ("faces", "answer"),
    [((9,), "yes"), ((10,), "no"), ((1, 9), "yes"), ((9, 10), "partly"), ((10, 20), "no")],
)
def test_fortune_under_ten(faces, answer):
    assert fortune.read(10, faces) == answer


def test_turning_at_fourth_level():
    row = [turning.needed(4, undead) for undead in turning.UNDEAD]
    assert row == ["destroyed", "turned", "turned", 7, 9, 11, "unmoved", "unmoved"]


def test_slots_xp_and_spell_lists():
    assert Calling(CLERIC, 1).slots == ()
    assert Calling(MAGIC_USER, 8).slots == (3, 3, 2, 2)
    assert Calling(ELF, 5).next_xp == 64_000
    assert Calling(HALFLING, 8).next_xp is None
    assert [sum(not each.reverses for each in spells) for spells in (DIVINE, ARCANE)] == [34, 72]


def test_a_thief_reads_languages_from_fourth_level():
    assert "read-languages" not in classes.best_skills([Calling(THIEF, 3)])
    skills = classes.best_skills([Calling(THIEF, 6)])
    assert (skills["read-languages"].number, skills["hide"].number) == (80, 36)


def test_prime_requisites_and_minimums_are_read_through_the_first_action():
    scores = dict.fromkeys(Action, 10) | {Action.SMASH: 8, Action.CLIMB: 18, Action.BARGAIN: 16}
    assert (CLERIC.bonus_for(scores), DWARF.bonus_for(scores)) == (10, -10)
    assert DWARF.shortfalls(scores) == {"con": 9}


def test_house_skills_as_people_write_them():
    skills = read_skills(
        "Track: 2-in-6\r\n\n  Disguise :30%, 40%,\N{NO-BREAK SPACE}50 %\nFiuto: 1 su 6"
    )
    assert [(each.key, each.sides, each.by_level) for each in skills] == [
        ("Track", 6, (2,)),
        ("Disguise", 100, (30, 40, 50)),
        ("Fiuto", 6, (1,)),
    ]
