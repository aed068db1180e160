import re

from tests.seats import fresh


def wound(seat, character, *severities):
    for severity in severities:
        seat.do("add-wound", character, severity=severity)


def test_overflow_and_dying_are_announced(gm, hedda):
    wound(gm, hedda, *["minor"] * 5)
    party = gm.read("party")
    assert "the wound is critical. Hedda is dying." in party
    assert "1 dying" in party


def test_overflow_names_the_row_that_is_full(gm, hedda):
    wound(gm, hedda, *["serious"] * 3)
    assert "No serious box is free, so the wound is critical." in gm.read("log")


def test_aid_lists_the_worst_first_and_then_by_character(gm, hedda, nettle):
    for severity in ("serious", "serious", "minor"):
        wound(gm, hedda, severity)
        wound(gm, nettle, severity)
    wound(gm, nettle, "critical")
    listed = re.findall(r"(Hedda|Nettle)\b.*?(Critical|Serious|Minor)", gm.read("aid-tray", hedda))
    assert [" ".join(each) for each in listed] == [
        "Nettle Critical",
        *["Hedda Serious"] * 2,
        *["Nettle Serious"] * 2,
        "Hedda Minor",
        "Nettle Minor",
    ]


def test_a_death_is_announced_and_a_person_confirms_it(gm, hedda):
    wound(gm, hedda, "critical", "critical")
    assert "Hedda dies" in gm.read("log")
    assert fresh(hedda).fate == "doomed"
    gm.do("set-fate", hedda, fate="dead")
    assert "Hedda is dead" in gm.read("log")


def test_tending_makes_a_critical_wound_serious(pia, hedda):
    wound(pia, hedda, "critical")
    pia.do("aid", hedda, wound=hedda.critical_wound.pk)
    assert list(hedda.wounds.values_list("box", "severity")) == [(2, "serious")]


def test_erasing_a_wound_lets_a_stabilised_one_move_down(pia, hedda):
    wound(pia, hedda, "serious", "serious", "critical")
    pia.do("aid", hedda, wound=hedda.critical_wound.pk)
    pia.do("erase-wound", hedda.wounds.get(box=2))
    assert sorted(hedda.wounds.values_list("box", flat=True)) == [2, 3]


def test_a_trauma_waits_in_sight_for_its_name(gm, pia, hedda):
    for _ in range(4):
        pia.do("mark-stress", hedda, dice=[3])
    assert "Waiting for a name" in gm.read("party")
    gm.edit(hedda.traumas.get(), "words", "Jumps at bells")
    assert "Jumps at bells" in pia.read("sheet", hedda)


def test_rows_keep_their_order_whatever_happens(gm, hedda, nettle):
    wound(gm, nettle, "critical")
    gm.edit(hedda, "name", "Zelda")
    party = gm.read("party")
    assert party.index("Zelda") < party.index("Nettle")
