from hypothesis import given
from hypothesis import strategies as st

from campaigns.journal.edits import merge_lines
from tests.seats import fresh


def test_two_devices_writing_notes_lose_nothing(gm, pia, hedda):
    pia.edit(hedda, "notes", "one\ntwo", base="")
    gm.edit(hedda, "notes", "one\nfrom the GM\ntwo", base="one\ntwo")
    pia.edit(hedda, "notes", "one\r\ntwo\r\nfrom Pia", base="one\r\ntwo")
    assert fresh(hedda).notes == "one\nfrom the GM\ntwo\nfrom Pia"
    assert "Both changes are kept" in pia.read("log")


def test_two_names_at_once_are_both_kept(gm, pia, hedda):
    gm.edit(hedda, "name", "Hedda Rusk", base="Hedda")
    pia.edit(hedda, "name", "Red Hedda", base="Hedda")
    assert fresh(hedda).name == "Hedda Rusk / Red Hedda"


def test_two_devices_changing_coins_both_count(gm, pia, hedda):
    pia.edit(hedda, "gp", "30", base="0")
    gm.edit(hedda, "gp", "+100", base="30")
    pia.edit(hedda, "gp", "25", base="30")
    assert fresh(hedda).gp == 125


def test_bad_input_names_its_cause(pia, hedda):
    def refusal(field, value):
        return pia.refusal("edit-character", hedda, field, value=value)

    assert refusal("gp", "-5") == "That is more than the 0 there is."
    assert refusal("gp", "lots") == "Gold: Enter a whole number."
    assert "18" in refusal("smash", "19")
    assert "required" in refusal("name", " ")
    assert "10000" in refusal("notes", "x" * 10_001)
    assert "Null" in refusal("name", "a\0b")


def test_only_listed_fields_can_be_edited(pia, hedda):
    assert pia.post("edit-character", hedda, "stress", value=1).status_code == 404


lines = st.lists(st.sampled_from(["", *"abcdefg"]), max_size=7)


@given(lines, lines, lines)
def test_a_merge_keeps_every_line_that_either_device_wrote(base, theirs, mine):
    merged = merge_lines(*("\n".join(each) for each in (base, theirs, mine))).split("\n")
    assert {*theirs, *mine} - {*base, ""} <= set(merged)


def test_a_merge_keeps_paragraphs_and_a_line_that_comes_twice(gm, pia, hedda):
    base = "Loot:\n- 10 gp"
    pia.edit(hedda, "notes", base)
    pia.edit(hedda, "notes", f"{base}\n\nLater:\n- 10 gp", base=base)
    gm.edit(hedda, "notes", f"{base}\n- a key", base=base)
    assert fresh(hedda).notes == f"{base}\n\nLater:\n- 10 gp\n- a key"


def test_two_people_typing_the_same_total_do_not_double_it(gm, pia, hedda):
    for seat in (gm, pia):
        seat.edit(hedda, "xp", "100", base="0")
    assert fresh(hedda).xp == 100
