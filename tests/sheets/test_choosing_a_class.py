import re

import pytest

from rules.words.labels import LABELS
from tests.factories import CharacterFactory

ABILITY = re.compile("|".join(map(str, LABELS["ability"].values())))


@pytest.fixture
def choice(pia):
    wren = CharacterFactory(owner=pia.member, classes=[], swaps_left=2, smash=7, lore=16)
    return pia.read("sheet", wren)


def test_a_class_asks_for_an_action(choice):
    assert "Dwarf Martial, strong saves −10% XP with Smash 7. Asks for Smash 9 or more." in choice
    assert not ABILITY.search(choice)


@pytest.mark.parametrize(
    "said",
    [
        "Arcane spells +10% XP with Lore 16.",
        "any armour −10% XP with Smash 7.",
        "Sword and spell No XP bonus with Lore 16, Smash 7.",
    ],
)
def test_each_class_says_its_xp_bonus(choice, said):
    assert said in choice


def test_a_house_class_says_that_it_has_no_bonus(gm, pia):
    gm.do("add-house-class", name="Witch")
    wren = CharacterFactory(owner=pia.member, classes=[], swaps_left=2)
    assert "Witch No XP bonus or penalty." in pia.read("sheet", wren)


def test_changing_class_says_the_bonus_that_follows(pia):
    pia.do("type-in", name="Wren", class_key="fighter", skirmish=5)
    wren = pia.member.characters.get()
    assert "Asks for Skirmish 9" in pia.read("preview-class", wren, class_key="halfling")
    assert "−20% XP with Skirmish 5." in pia.read("preview-class", wren, class_key="thief")
    pia.do("set-class", wren, class_key="thief")
    assert pia.member.characters.get().xp_bonus == -20


def test_a_second_class_promises_no_bonus_of_its_own(pia):
    pia.do("type-in", name="Wren", class_key="fighter", smash=13, lore=18)
    shown = pia.read("preview-class", pia.member.characters.get(), class_key="magic-user", place=1)
    assert "The XP bonus stays at +5%. It follows the first class." in shown
    assert "+10%" not in shown


def test_a_bonus_set_by_hand_is_said_to_stay(pia, hedda):
    pia.do("set-xp-bonus", hedda, value=15)
    assert "stays at +15%. It was set by hand." in pia.read("preview-class", hedda, class_key="elf")


def test_typing_a_character_in_says_what_its_class_makes_of_the_scores(pia):
    said = pia.read("class-terms", class_key="elf", lore=8)
    assert said == "No XP bonus with Lore 8, Smash 10. Asks for Lore 9 or more."


def test_a_half_typed_score_is_not_judged(pia):
    assert pia.read("class-terms", class_key="elf", lore=1) == ""
