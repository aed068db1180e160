from hypothesis import given
from hypothesis import strategies as st

from chronicle import paper
from tests.crowded import crowd
from tests.factories import CharacterFactory
from tests.seats import text


def test_a_sheet_prints_its_numbers_and_the_costs(pia, hedda):
    pia.do("add-item", hedda, name="<b>Rope</b>")
    page = pia.read("print-sheet", hedda)
    for words in ("Hedda", "Fighter, level 1", "Smash Lift 14", "<b>Rope</b>", "2 to re-roll"):
        assert words in page
    assert "With a weapon: +1" in page
    assert "Shortened" not in page


def test_a_cleric_has_the_turning_table(pia):
    cleric = CharacterFactory(owner=pia.member, classes=[{"class": "cleric", "level": 2}])
    page = pia.read("print-sheet", cleric)
    assert "HD 1 Turned" in page
    assert "HD 22d6 ≥ 7" in page


def test_anyone_gets_a_blank_sheet(client):
    assert "Roll two d20" in text(client.get("/print/sheet/"))


def test_forty_items_all_print_and_shortening_is_owned_up_to(gm):
    page = gm.read("print-sheet", crowd(gm.campaign.pk, size=1))
    assert all(f"Jar {n}" in page for n in range(40))
    assert "Scarbook: Spell book, Weapons and gear, Notes." in page


def test_what_finds_no_room_is_counted(gm):
    last = crowd(gm.campaign.pk, size=13, items=50)
    assert "…and 11 more" in gm.read("print-sheet", last)
    assert f"No room for 1 more: {last.name}" in gm.read("print-party")


def test_the_party_leaves_out_the_dead(gm, hedda, nettle):
    CharacterFactory(owner=gm.member, name="Osric", fate="dead")
    page = gm.read("print-party")
    assert ("Hedda" in page, "Nettle" in page, "Osric" in page) == (True, True, False)


@given(st.lists(st.lists(st.integers(0, 40), max_size=50), min_size=1, max_size=3))
def test_a_column_never_overflows_nor_cuts_in_silence(lengths):
    sections = [paper.Section("", [paper.Line("word " * n) for n in each]) for each in lengths]
    column = paper.fit(sections, 59, 143)
    lines = sum(len(part.lines) + bool(part.left_out) for part in column.parts)
    assert lines * paper.PITCH[column.density] + len(sections) * paper.HEADING <= 143
    for part, words in zip(column.parts, lengths, strict=True):
        printed = sum(line.text.count("word") for line in part.lines)
        assert printed == sum(words) or part.is_shortened


def test_every_sheet_is_printed_at_once(gm, pia, hedda):
    pia.do("type-in", name="Nettle")
    pia.do("add-item", hedda, name="Grapnel")
    _, *papers = gm.get("print-sheets").text.split('<div class="paper">')
    found = {("Hedda" in page, "Grapnel" in page, "Nettle" in page) for page in papers}
    assert found == {(True, True, False), (False, False, True)}


def test_the_party_counts_stress_as_it_counts_armour(gm):
    CharacterFactory(owner=gm.member, stress=1, stress_boxes=4)
    page = gm.read("print-party")
    assert "Stress left Armour left" in page
    assert "3/4" in page
