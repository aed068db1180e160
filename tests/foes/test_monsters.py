import pytest
from django.utils import translation

from foes import describing, names
from foes.models import Foe
from foes.statblocks import read
from rules import notation
from rules.bx.monsters import MONSTERS, WANDERING, wandering
from rules.special_attacks import SPECIAL_ATTACKS
from rules.words.labels import LABELS, label
from tests.fights import add_foe, fields_of, look_up, paste
from tests.seats import contents, fresh, text


@pytest.fixture(autouse=True)
def _as_in_a_new_campaign(campaign):
    campaign.foes_from_numbers = True
    campaign.save()


def test_every_monster_makes_a_valid_foe_with_words_for_all_it_does():
    assert len(MONSTERS) == 233
    for monster in MONSTERS.values():
        foe = Foe(**describing.shipped(monster))
        foe.clean_fields(exclude=["campaign", "place", "encounter"])
        assert len(foe.threats) == len(monster.special_attacks)
        assert monster.harmed_only_by in ("", *LABELS["harmed_by"])
    assert set(SPECIAL_ATTACKS) == set(LABELS["special_attack"])
    assert {each.condition for each in SPECIAL_ATTACKS.values()} <= {"", *LABELS["condition"]}


@pytest.mark.parametrize("language", ["en", "it"])
def test_every_monster_answers_to_its_name_and_no_other_kind_does(language):
    with translation.override(language):
        for monster in MONSTERS.values():
            found = names.in_bx(label(monster.kind, "monster"))
            assert monster in found
            assert {each.kind for each in found} == {monster.kind}


def test_the_wandering_tables_are_whole():
    for table in WANDERING.values():
        assert len(table) == 20
        for row in table:
            assert notation.highest(notation.parse_amount(row.count)[0]) >= 1
            assert row.rivals or (row.monsters and set(row.monsters) <= set(MONSTERS))
    assert wandering(4) == wandering(5) != wandering(6)
    assert wandering(1)[5].monsters == ("goblin",)


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        *(("orchi", "orc"), ("orche", "killer-whale"), ("Wolves", "wolf"), ("harpies", "harpy")),
        *(("lizardmen", "lizard-man"), ("uomini lucertola", "lizard-man"), ("l'orco", "orc")),
        *(("draghi rossi", "red-dragon"), ("Beetle, Fire", "fire-beetle"), ("owlbear", "owl-bear")),
        *(
            ("Hydra (7)", "hydra-7"),
            ("doppelgangers", "doppelganger"),
            ("golem d'ossa", "bone-golem"),
        ),
    ],
)
def test_names_as_people_type_them(typed, key):
    assert names.in_bx(typed) == [MONSTERS[key]]


def test_two_ogres_are_b_x_s(gm):
    ogres = look_up(gm, "2 ogres")
    assert (ogres.name, ogres.count, ogres.printed_hit_dice) == ("Ogres", 2, "4+1")
    assert (ogres.armour_class, ogres.armour, ogres.hits, ogres.morale) == (5, 2, 4, 10)


def test_the_campaigns_own_come_first(gm):
    add_foe(gm, "An ogre", "7", to="bestiary")
    assert look_up(gm, "2 ogres").hits == 7


def test_dice_say_how_many(gm):
    ghouls = look_up(gm, "1d6 ghouls", dice=[4])
    assert (ghouls.name, ghouls.figures.count(), ghouls.undead) == ("Ghouls", 4, True)
    assert [each.condition for each in ghouls.threats] == ["paralysed"]
    assert "100 foes at most" in gm.refusal("add-foe", name="3d100 bats")
    preview = gm.post("read-stat-blocks", text="2-8 bats: AC 6, HD 1")
    gm.do("add-stat-blocks", **fields_of(preview), dice=[1, 4])
    assert Foe.objects.latest("pk").count == 5


def test_the_tray_says_that_nothing_matches_and_offers_a_way_on(gm):
    before = contents()
    asked = gm.post("add-foe", name="2 orges", asks="", hidden="on")
    assert "Neither your bestiary nor B/X has “Orges”" in text(asked)
    assert "Ogre · HD 4+1" in text(asked)
    assert contents() == before
    gm.do("add-foe", **fields_of(asked) | {"monster": "ogre"})
    gm.do("add-foe", **fields_of(asked) | {"armour_class": "7"})
    added = Foe.objects.values_list("name", "count", "hits", "armour", "hidden")
    assert list(added) == [("Ogre", 2, 4, 2, True), ("Orges", 2, 1, 1, True)]


def test_a_monster_of_several_sizes_is_a_question(gm):
    assert "Hydra · HD 12" in text(gm.post("add-foe", name="hydra", asks=""))


def test_a_sender_that_cannot_be_asked_is_told_in_the_gms_log(gm, pia):
    assert look_up(gm, "2 flumphs").hit_dice == 1
    assert "1 HD is assumed" in gm.read("log")
    assert "1 HD is assumed" not in pia.read("log")


def test_namesakes_are_both_kept_and_a_copy_is_not(gm):
    blocks = "Guard: AC 7, HD 1, ML 7\n\nGuard: AC 4, HD 3, ML 9"
    for _ in range(2):
        paste(gm, blocks)
    assert [foe.hits for foe in Foe.objects.filter(place="bestiary")] == [1, 3]
    assert "More than one foe" in text(gm.post("add-foe", name="2 guards", asks=""))


@pytest.mark.parametrize(
    ("said", "armour_class"),
    [
        *(("AC 5", 5), ("AC –1 [20]", -1), ("AC 14 [5]", 5), ("AC 14", 5), ("AC 10", 9)),
        *(("AC 14, Sv F2", 6), ("AC 15 (13), Sv F2", 5), ("AC 5, Sv F2", 5), ("AC 0", 0)),
        *(("Armour: chain and shield", 4), ("AC: varies", None)),
    ],
)
def test_the_armour_class_is_read_as_descending(said, armour_class):
    (block,) = read(f"Beast: HD 2, {said}, ML 8").blocks
    assert block.armour_class == armour_class
    assert bool(block.unread) == (armour_class is None)


def test_armour_follows_the_ac_until_the_gm_sets_it(gm):
    paste(gm, "Knight: AC 2, HD 3, ML 9")
    knight = Foe.objects.get(place="scene")
    assert knight.armour == 3
    gm.edit(knight, "armour_class", "12")
    assert (fresh(knight).armour_class, fresh(knight).armour) == (7, 1)
    gm.edit(knight, "armour", "5")
    gm.edit(knight, "armour_class", "")
    assert (fresh(knight).armour_class, fresh(knight).armour) == (None, 5)
    assert "5 [14]" in gm.refusal("edit-foe", knight, "armour_class", value="thick")


def test_with_the_setting_off_the_ac_gives_no_armour(gm, campaign):
    gm.edit(campaign, "foes_from_numbers", "false")
    ogre = look_up(gm, "Ogre")
    gm.edit(ogre, "armour_class", "2")
    assert (fresh(ogre).armour_class, fresh(ogre).armour) == (2, 0)


def test_hit_dice_are_edited_as_they_are_printed(gm):
    foe = add_foe(gm, "Beast", "2*")
    for typed, printed in (("3+1", "3+1*"), ("½", "½*"), ("4**", "4**")):
        gm.edit(foe, "hit_dice", typed)
        assert fresh(foe).printed_hit_dice == printed
    gm.undo()
    assert (fresh(foe).printed_hit_dice, fresh(foe).hits) == ("½*", 1)
    assert "Write hit dice as" in gm.refusal("edit-foe", foe, "hit_dice", value="3+")


@pytest.mark.parametrize(
    ("name", "save", "severity", "cause"),
    [
        ("Ghoul", "petrify", "", "Ghoul: Paralysis"),
        ("Pit viper", "poison", "critical", "Pit viper: Deadly poison"),
        ("Red dragon", "blast", "critical", "Red dragon: Breath"),
        ("Ogre", "spells", "serious", "Ogre"),
    ],
)
def test_a_special_attack_presets_the_consequence(gm, hedda, name, save, severity, cause):
    tray = gm.get("deal-tray", foe=look_up(gm, name).pk)
    assert f'value="{save}" selected' in tray.text
    sent = fields_of(tray)
    assert (sent["severity"], sent["cause"]) == ([severity], [cause])
    assert ("armour_applies" in sent) == (save == "blast")


def test_the_gm_gives_and_takes_special_attacks(gm, hedda):
    ghoul = look_up(gm, "Ghoul")
    gm.do("special-attack", ghoul, attack="charm")
    assert fields_of(gm.get("deal-tray", foe=ghoul.pk, attack="charm"))["condition"] == ["Charmed"]
    gm.do("special-attack", ghoul, attack="paralysis", lacks="on")
    assert fresh(ghoul).special_attacks == "charm"
