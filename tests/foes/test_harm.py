"""What alone harms a foe, and how the party learns it."""

import json
from importlib import import_module

import pytest
from django.apps import apps

from campaigns.releases import immunities
from foes import harm
from foes.models import Blow, Foe
from tests.archive.files import imported
from tests.fights import add_foe, look_up, paste
from tests.play.test_stakes import strike
from tests.releases.test_releases import EXPORTS
from tests.seats import fresh

ONLY = "Only silver or magic"


@pytest.fixture
def wight(gm):
    return look_up(gm, "wight")


def knows(seat, character):
    pages = [seat.read("party"), seat.read("sheet", character), seat.read("log")]
    assert len({ONLY in each for each in pages}) == 1
    return ONLY in pages[0]


def test_it_is_on_the_gms_card_and_a_secret_from_players(gm, pia, hedda, wight):
    assert f"{ONLY} Tell them" in gm.read("party")
    assert not knows(pia, hedda)


def test_the_gm_tells_them_once_and_undo_takes_it_back(gm, pia, hedda, wight):
    assert not knows(pia, hedda)
    for _ in range(2):
        gm.do("tell-harm", wight)
    assert knows(pia, hedda)
    assert f"{ONLY} The party knows" in gm.read("party")
    gm.undo()
    assert not knows(pia, hedda)


def test_a_harmless_blow_gives_back_hits_and_armour_and_teaches_them(gm, pia, hedda, wight):
    gm.edit(wight, "armour", 1)
    strike(pia, hedda, wight, effect="extra")
    figure, blow = wight.figures.get(), Blow.objects.get()
    assert (figure.armour_left, figure.taken) == (0, 1)
    assert "No harm" in gm.read("party")
    assert "No harm" in gm.read("card", blow.origin)
    assert not knows(pia, hedda)
    gm.do("harmless-blow", blow)
    assert (fresh(figure).armour_left, fresh(figure).taken) == (1, 0)
    assert knows(pia, hedda)
    assert "has done nothing already" in gm.refusal("harmless-blow", blow)
    gm.undo()
    assert (fresh(figure).armour_left, fresh(figure).taken) == (0, 1)
    assert not knows(pia, hedda)


def test_a_blow_that_felled_it_can_be_harmless_and_then_get_past(gm, pia, hedda, wight):
    gm.edit(wight, "hits", 1)
    strike(pia, hedda, wight)
    gm.do("harmless-blow", Blow.objects.get())
    assert not wight.figures.get().is_down
    gm.do("let-past", Blow.objects.get())
    assert wight.figures.get().is_down


def test_a_hidden_foe_teaches_nothing(gm, pia, hedda):
    wight = look_up(gm, "wight", hidden="on")
    gm.do("mark-hit", wight.figures.get())
    gm.do("harmless-blow", Blow.objects.get())
    assert gm.refusal("tell-harm", wight)
    gm.do("hide-foe", wight)
    assert not knows(pia, hedda)


def test_namesakes_in_sight_are_learnt_together(gm, wight):
    others = look_up(gm, "wight"), look_up(gm, "wight", hidden="on"), look_up(gm, "werewolf")
    gm.do("tell-harm", wight)
    assert [fresh(each).harm_hidden for each in others] == [False, True, True]


def test_it_can_be_made_a_secret_again(gm, pia, wight):
    gm.do("tell-harm", wight)
    assert pia.read("party").count(ONLY) == 2  # the band, and the log
    gm.do("tell-harm", wight, hidden="on")
    assert pia.read("party").count(ONLY) == 1


def test_each_reads_it_in_their_own_language(gm, pia, wight):
    gm.do("tell-harm", wight)
    pia.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "it"
    assert "Solo argento o magia" in pia.read("party")


def test_the_gm_can_name_other_means(gm, pia):
    hag = add_foe(gm, "Hag")
    assert gm.refusal("tell-harm", hag)
    gm.edit(hag, "harmed_by", "only cold iron")
    gm.do("tell-harm", hag)
    assert "Only cold iron" in pia.read("party")


def test_a_modules_wight_is_as_bx_has_it_unless_it_says_otherwise(gm):
    paste(gm, "Wight: AC 5, HD 3\n\nWraith: AC 3, HD 4. Only harmed by fire.")
    found = Foe.objects.filter(place="scene").values_list("harmed_by", flat=True)
    assert list(found) == ["silver or magic", "fire"]


@pytest.mark.parametrize(
    ("words", "means"),
    [
        ("Can only be harmed by silver\nweapons or magic.", "silver or magic"),
        ("It is hit only by magical weapons.", "magic"),
        ("Only fire or cold can hurt it.", "fire or cold"),
        ("AC 5 (silver to hit)", "silver or magic"),
        ("+1 or better weapon to hit", "magic"),
        ("Immune to non-magical weapons.", "magic"),
        ("Può essere ferito solo da armi d’argento o magiche.", "silver or magic"),
        ("Att 1 x silver dagger, +1 to hit", ""),
        ("Its magic sword gives it +2 to hit.", ""),
        ("Only the chief has a magic sword.", ""),
        ("Only harmed by cold iron.", "cold iron"),
        ("Harmed only by fire, acid or lightning, and never sleeps.", "fire, acid or lightning"),
        ("It only hits with its claws.", ""),
    ],
)
def test_a_modules_words_say_what_harms_it(words, means):
    assert harm.found_in(words) == means


OLD = "Sleep, Weapons without silver or magic"


def test_an_earlier_releases_export_says_it_among_the_immunities(gm):
    old = json.loads(EXPORTS["0.2-mid-round"].read_bytes())
    old["rows"]["foes.foe"][0]["immunities"] = OLD
    imported(gm, json.dumps(old).encode())
    found = Foe.objects.exclude(harmed_by="").values_list("harmed_by", "immunities")
    assert list(found) == [("silver or magic", OLD)]


def test_so_does_its_database(gm):
    hag = add_foe(gm, "Hag")
    gm.edit(hag, "immunities", OLD)
    import_module("foes.migrations.0006_cards").read_immunities(apps, None)
    assert fresh(hag).only == ONLY
    assert set(immunities.MEANS.values()) == set(harm.keys_by_words())
