"""A foe's card: what there is to read, and where it comes from."""

import re

import pytest

from foes.models import Foe
from foes.statblocks import read
from tests.fights import add_foe, look_up, paste
from tests.seats import fresh, text

BOG_IMP = "Bog Imp\nAC 7, HD 2, MV 60' (20'), ML 7, NA 2d4 (6d10), TT R (C)"


def card(gm, foe):
    """Read what follows the last of the fields."""
    return gm.read("foe", foe).rpartition("Lore")[2].partition(" Keep in the bestiary")[0]


def test_the_card_of_a_bx_monster_says_what_bx_does(gm):
    shown = card(gm, look_up(gm, "wight"))
    assert "A withered corpse" in shown
    assert "What harms it Only silver or magic" in shown
    assert "Energy drain save: Wounds" in shown
    assert shown.endswith("Speed 90′ Number appearing 1d6 (1d8) Treasure type B")


def test_the_fields_are_behind_edit_and_what_a_fight_needs_is_not(gm):
    page = gm.get("foe", look_up(gm, "wight")).text
    before, _, rest = page.partition('<details id="foe-edit">')
    outside = before + rest.rpartition("</details>")[2]
    assert re.findall(r"/edit/(\w+)/", outside) == ["score_hidden", "fleeing"]
    for deed in ("Condition…", "Hide it", "Remove", "Put it down"):
        assert deed in outside


def test_a_renamed_monster_keeps_its_line(gm):
    wight = look_up(gm, "wight")
    gm.edit(wight, "name", "The abbot")
    assert "A withered corpse" in card(gm, wight)


def test_a_giants_gold_is_part_of_its_treasure(gm):
    assert look_up(gm, "hill giant").treasure == "E + 5000 gp"


def test_a_pasted_block_gives_its_speed_number_and_treasure(gm):
    paste(gm, BOG_IMP)
    imp = Foe.objects.get(place="scene")
    assert (imp.speed, imp.appearing, imp.treasure) == ("60' (20')", "2d4 (6d10)", "R (C)")


@pytest.mark.parametrize(
    ("block", "particulars"),
    [
        ("Moth\nArmor Class: 4 No. Appearing: 1-6\nHit Dice: 5\nMove: 90' Treasure Type: D",
         ("90'", "1-6", "D")),
        ("Orchi: CA 6; DV 1; MOV 36 m (12 m); NM 2-8; Tesoro: D", ("36 m (12 m)", "2-8", "D")),
        ("Toad: AC 12, HP 30, MV near, S +2 D +1, LV 3", ("near", "", "")),
        ("TT,Name,AC,HD,MV\nD,Orc,6,1,120", ("120", "", "D")),
        ("Rat: AC 7, HD 1", ("", "", "")),
    ],
)  # fmt: skip
def test_other_dialects_give_them_too(block, particulars):
    (found,) = read(block).blocks
    assert (found.speed, found.appearing, found.treasure) == particulars


def test_the_paragraphs_after_a_block_are_its_description_if_they_name_it(gm):
    words = "Bog imps steal boots.\n\nThey hate bells."
    reading = read(f"{BOG_IMP}\n\n{words}\n\n# Next\n\nRat: AC 7, HD 1\n\nThe door is locked.")
    assert [each.description for each in reading.blocks] == [words, ""]
    assert "The door is locked." in reading.skipped
    paste(gm, f"{BOG_IMP}\n\n{words}")
    assert "Bog imps steal boots." in card(gm, Foe.objects.get(place="scene"))


@pytest.mark.parametrize("following", ["ENTRANCE: Four imps", "22\nThe imps", "13. The imp chief"])
def test_the_next_room_is_no_description(following):
    assert read(f"{BOG_IMP}\n\n{following} wait here.").blocks[0].description == ""


def test_an_empty_field_is_read_from_the_stat_block_and_then_from_bx(gm):
    goblin = add_foe(gm, "Goblin")
    Foe.objects.update(source="Goblin: AC 6, HD 1, MV 15")
    shown = card(gm, goblin)
    assert "Red pinpricks" in shown
    assert "Speed 15 Number appearing 2d4 (6d10) as in B/X Treasure type R (C) as in B/X" in shown


def test_a_foe_of_the_gms_own_shows_only_what_it_has(gm):
    warden = add_foe(gm, "Warden")
    assert not re.search("Speed|Treasure|harms|Special|None", card(gm, warden))
    for field, value in {"speed": "slow", "treasure": "U", "description": "<i>Tall</i>"}.items():
        gm.edit(warden, field, value)
    assert "Speed slow Treasure type U" in card(gm, warden)
    assert "<i>Tall" not in gm.get("foe", warden).text


def test_a_speed_that_is_too_long_is_refused(gm):
    warden = add_foe(gm, "Warden")
    assert "Speed" in text(gm.post("edit-foe", warden, "speed", value="x" * 61))
    assert fresh(warden).speed == ""
