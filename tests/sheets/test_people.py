"""A character as a person: a look, a former trade, alignment, languages and a class's traits."""

import json

import pytest
from django.conf import settings

from rules.bx.classes import SEVEN
from rules.words.labels import LABELS
from sheets.models import Character, HouseClass
from sheets.people import lists_in
from tests.archive.files import as_file, exported
from tests.factories import CharacterFactory
from tests.seats import fresh

LANGUAGES = [code for code, _name in settings.LANGUAGES]
ON_SCREEN_AND_PAPER = pytest.mark.parametrize("route", ["sheet", "print-sheet"])


def one_who_is(seat, *keys, **more):
    classes = [{"class": key, "level": 1} for key in keys]
    return CharacterFactory(owner=seat.member, classes=classes, **more)


def suggested(seat, **form):
    return json.loads(seat.post("suggest-person", **form)["HX-Trigger"])["scarbook:fill"]["fields"]


def in_italian(seat):
    seat.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "it"
    return seat


@ON_SCREEN_AND_PAPER
def test_an_elf_is_shown_as_a_person(pia, route):
    elf = one_who_is(pia, "elf")
    typed = {"alignment": "lawful", "look": "Grave", "trade": "Falconer", "languages": "Dragon"}
    for field, value in typed.items():
        pia.edit(elf, field, value)
    shown = pia.read(route, elf)
    assert "Common, Elvish, Gnoll, Hobgoblin, Orcish, the tongue of Law, Dragon" in shown
    for words in (
        "Alignment Lawful",
        "Look Grave",
        "Former trade Falconer",
        "Infravision",
        "ghoul",
    ):
        assert words in shown


@ON_SCREEN_AND_PAPER
def test_a_house_class_brings_its_own_languages_and_traits(gm, pia, route):
    gm.do("add-house-class", name="Gnome")
    gnome = HouseClass.objects.get()
    gm.edit(gnome, "languages", "Gnomish; Badger")
    gm.edit(gnome, "traits", "Sees in the dark\n\nTalks to moles")
    shown = pia.read(route, one_who_is(pia, gnome.code))
    assert "Common, Gnomish, Badger" in shown
    assert "Sees in the dark Talks to moles" in shown


def test_with_several_classes_each_trait_says_whose_it_is(pia):
    shown = pia.read("sheet", one_who_is(pia, "dwarf", "elf", "thief"))
    assert "Dwarf / Elf · Infravision" in shown
    assert "Thief · Back-stab" in shown


def test_a_language_is_listed_once(pia):
    shown = pia.read("sheet", one_who_is(pia, "halfling", languages="common, HALFLING,, Ogre"))
    assert "Languages Common, Halfling, Ogre Class" in shown


def test_every_language_and_trait_of_the_seven_has_words():
    assert {key for each in SEVEN for key in each.languages} <= set(LABELS["language"])
    assert {key for each in SEVEN for key in each.traits} == set(LABELS["trait"])


def test_the_blank_sheet_has_room_for_a_person(client):
    blank = client.get("/print/sheet/").text
    for heading in ("Look", "Former trade", "Alignment", "Languages", "What the class can do"):
        assert heading in blank


def test_the_log_words_an_alignment_in_the_readers_language(pia, hedda):
    pia.edit(hedda, "alignment", "chaotic")
    assert "Allineamento: – → Caos" in in_italian(pia).read("log")


def test_one_tap_rolls_a_name_a_look_and_a_trade(pia):
    fields = suggested(pia, dice=[1, 2, 1, 2, 3, 100])
    assert (fields["name"], fields["trade"]) == ("Ailith Ashdown", "Beggar")
    assert fields["look"] == "Tall and stooping, eyes of two colours, a hat with a heron’s feather"
    assert not Character.objects.exists()


def test_an_italian_rolls_on_the_italian_lists(pia):
    fields = suggested(in_italian(pia), dice=[1] * 6)
    assert (fields["name"], fields["trade"]) == ("Adelmo Acquafredda", "Cacciava i topi")


def test_a_rolled_name_shares_no_word_with_a_companions(pia):
    CharacterFactory(owner=pia.member, name="Ailith Applegarth")
    assert suggested(pia, dice=[1] * 6)["name"] == "Alder Ashdown"


def test_a_second_roll_replaces_what_was_rolled_but_not_what_was_typed(pia):
    form = suggested(pia, dice=[1] * 6) | {"trade": "Baker"}
    again = suggested(pia, dice=[2] * 6, **form)
    assert (again["name"], "look" in again, "trade" in again) == ("Alder Ashdown", True, False)


def test_a_roll_with_nothing_left_to_fill_says_so(pia):
    assert "Empty one" in pia.refusal("suggest-person", name="Wren", look="Tall", trade="Cook")


@pytest.mark.parametrize("route", ["roll-up", "type-in"])
def test_a_new_character_keeps_who_it_is(pia, route):
    person = {"name": "Wren", "look": "Tall", "trade": "Cook", "alignment": "neutral"}
    pia.do(route, **person)
    assert Character.objects.values(*person).get() == person


def test_a_sheet_rolls_only_what_is_empty(pia):
    ally = one_who_is(pia, is_ally=True, look="Mine")
    pia.do("describe", ally, dice=[2])
    assert (fresh(ally).look, fresh(ally).trade) == ("Mine", "Eel fisher")
    assert "Empty one" in pia.refusal("describe", ally)


def test_a_rolled_description_is_undone(pia, hedda):
    pia.do("describe", hedda)
    pia.undo()
    assert (fresh(hedda).look, fresh(hedda).trade) == ("", "")


def test_an_exported_character_is_the_same_person(pia, otto):
    person = {"look": "Tall", "trade": "Cook", "alignment": "lawful", "languages": "Ogre"}
    file = exported(pia, one_who_is(pia, "elf", **person))
    otto.do("import-upload", file=as_file(file))
    assert otto.member.characters.values(*person).get() == person


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_lists_suit_real_dice_and_repeat_nothing(language):
    sizes = {name: len(set(rows)) for name, rows in lists_in(language).items()}
    assert sizes == {name: len(rows) for name, rows in lists_in("en").items()}
    assert [sizes[name] for name in ("builds", "features", "clothes", "trades")] == [
        20,
        20,
        20,
        100,
    ]
