import pytest

from foes.models import Encounter, Figure, Foe
from tests.fights import add_foe, fields_of, look_up, paste
from tests.seats import contents, fresh, text

BLOCKS = """Marsh lurker: AC 6, HD 3+1, #AT 1, D 1-8, MV 90', Save F3, ML 9.

Bog imp: AC 7, HD 1-1, ML 6."""


@pytest.mark.parametrize(
    ("typed", "score", "hits"), [("½", 10, 1), ("1-1", 11, 1), ("3+1*", 13, 3), ("12", 18, 12)]
)
def test_a_name_and_hit_dice_are_enough(gm, typed, score, hits):
    foe = add_foe(gm, "Ogre", typed)
    assert (foe.score, foe.hits, foe.printed_hit_dice) == (score, hits, typed)


def test_a_pasted_class_and_level_gives_that_class_s_saves(gm):
    blocks = "Abbot: AC 3; C6; hp 25\n\nPrior: AC 3; C6; hp 25; Save C6\n\nTroll: AC 4, HD 6"
    paste(gm, blocks, to="bestiary")
    abbot, prior, troll = (Foe.objects.get(name=name) for name in ("Abbot", "Prior", "Troll"))
    assert abbot.saves == prior.saves != troll.saves


def test_six_goblins_at_once(gm, pia):
    foe = add_foe(gm, "6 goblins")
    assert (foe.name, foe.figures.count()) == ("Goblins", 6)
    assert "Goblins ×6" in pia.read("log")


@pytest.mark.parametrize(
    ("name", "hit_dice", "cause"),
    [("", "", "Name"), ("Ogre", "many", "Write hit dice as"), ("500 rats", "", "100")],
)
def test_a_mistake_is_named(gm, name, hit_dice, cause):
    assert cause in gm.refusal("add-foe", name=name, hit_dice=hit_dice)


def test_a_name_alone_is_looked_up_in_the_bestiary(gm):
    known = add_foe(gm, "Giant rat", "2", to="bestiary")
    gm.edit(known, "morale", "5")
    foe = look_up(gm, "3 giant rats")
    assert (foe.count, foe.hits, foe.morale) == (3, 2, 5)
    assert add_foe(gm, "4", known=known.pk).count == 4


def test_new_hit_dice_change_only_what_was_left_as_suggested(gm):
    foe = add_foe(gm, "Ogre", "4")
    gm.edit(foe, "score", "9")
    gm.edit(foe, "hit_dice", "7")
    assert (fresh(foe).score, fresh(foe).hits, fresh(foe).poison_save) == (9, 7, 8)


def test_fewer_foes_lose_the_unhurt_first(gm):
    foe = add_foe(gm, "3 wolves", "2")
    hurt = foe.figures.last()
    gm.do("mark-hit", hurt)
    gm.edit(foe, "count", "1")
    assert list(foe.figures.all()) == [hurt]


def test_an_encounter_is_hidden_until_brought_and_can_be_used_again(gm, pia):
    gm.do("add-encounter", name="Guard room")
    room = Encounter.objects.get()
    add_foe(gm, "2 orcs", to=room.pk)
    assert "Orcs" in gm.read("encounters")
    assert "Orcs" not in pia.read("party")
    for _ in range(2):
        gm.do("bring-encounter", room)
    assert "Orcs" in pia.read("party")
    assert Figure.objects.count() == 4


def test_removing_is_undone_whole(gm):
    gm.do("add-encounter", name="Guard room")
    room = Encounter.objects.get()
    add_foe(gm, "2 orcs", to=room.pk)
    foe = add_foe(gm, "2 wolves", "2")
    before = contents()
    for route, row in (("remove-foe", foe), ("remove-encounter", room)):
        gm.do(route, row)
        assert contents() != before
        gm.undo()
        assert contents() == before


def test_pasted_blocks_are_previewed_then_added_with_their_text(gm):
    before = contents()
    preview = gm.post("read-stat-blocks", text=BLOCKS)
    assert "Read Morale 9" in text(preview)
    assert "Assumed Score 13 Hits 3" in text(preview)
    assert contents() == before
    paste(gm, BLOCKS, **{"1-count": "4"})
    lurker, imps = Foe.objects.filter(place="scene")
    assert (lurker.morale, lurker.hd_modifier, imps.figures.count()) == (9, 1, 4)
    assert "AC 6, HD 3+1" in lurker.source
    assert Foe.objects.filter(place="bestiary").count() == 2


def test_a_block_can_be_left_out_and_a_mistake_points_at_its_field(gm):
    sent = fields_of(gm.post("read-stat-blocks", text=BLOCKS))
    assert gm.post("add-stat-blocks", **sent | {"1-hit_dice": "x"}).json()["field"] == "1-hit_dice"
    gm.do("add-stat-blocks", **sent | {"blocks": "1"})
    assert Foe.objects.get(place="scene").name == "Bog imp"


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [("A dark room.", "No stat block"), ("x" * 200_001, "200 KB")],
    ids=["prose", "long"],
)
def test_text_that_cannot_be_read_is_refused(gm, pasted, cause):
    assert cause in gm.refusal("read-stat-blocks", text=pasted)


def test_the_bestiary_brings_as_many_as_the_module_gave(gm):
    paste(gm, "Goblins (7): AC 6, HD 1-1, ML 7.", to="bestiary")
    known = Foe.objects.get()
    assert "Goblins ×7" in gm.read("add-foes")
    assert add_foe(gm, "", known=known.pk).figures.count() == 7
    assert add_foe(gm, "2", known=known.pk).figures.count() == 2


def test_a_casters_spells_are_on_its_card_for_the_gm_alone(gm, pia):
    witch = "Ysolde: AC 9; MU4; hp 11; ML 8.\nSpells: charm person,\nweb.\nShe will parley first."
    paste(gm, witch)
    foe = Foe.objects.get(place="scene")
    assert foe.notes == "Spells: charm person, web."
    assert foe.notes in gm.read("party")
    gm.edit(foe, "notes", "Asleep")
    assert "Asleep" in gm.read("party")
    assert "Asleep" not in pia.read("party")
