from sheets.models import Character
from tests.factories import CharacterFactory
from tests.seats import fresh, text


def test_the_sheet_tab_stays_on_ones_own_character(gm, otto, hedda):
    otto.do("type-in", name="Wren", class_key="thief")
    wren = Character.objects.get(name="Wren")
    gm.do("hand-over", wren, member=gm.member.pk)
    for character in (hedda, wren):
        gm.do("hand-over", character, member=otto.member.pk)
    assert otto.get("my-sheet").url == wren.get_absolute_url()


def test_the_sheet_tab_stays_on_the_character_that_one_was_handed_first(gm, otto, hedda):
    ready_made = CharacterFactory(owner=gm.member)
    for character in (ready_made, hedda):
        gm.do("hand-over", character, member=otto.member.pk)
    assert otto.get("my-sheet").url == ready_made.get_absolute_url()


def test_a_player_who_confirms_a_death_is_offered_an_ally_and_so_is_the_gm(gm, pia, otto, hedda):
    bodo, wat, ottos = (
        CharacterFactory(owner=seat.member, name=name, is_ally=True)
        for seat, name in ((gm, "Bodo"), (gm, "Wat"), (otto, "Ulf"))
    )
    assert "not on offer" in pia.refusal("lay-to-rest", hedda, next=bodo.pk)
    offer = text(pia.do("set-fate", hedda, fate="dead"))
    assert ("Bodo" in offer, "Ulf" in offer) == (True, False)
    assert "What now?" in pia.read("sheet", hedda)
    assert "Hedda is dead. Give Pia an ally" in gm.read("party")
    assert "Ulf" in gm.read("death-card", hedda)
    assert "not on offer" in pia.refusal("lay-to-rest", hedda, next=ottos.pk)
    assert pia.do("lay-to-rest", hedda, next=bodo.pk)["HX-Redirect"] == bodo.get_absolute_url()
    assert (fresh(bodo).owner, fresh(bodo).is_ally) == (pia.member, False)
    assert "Give Pia an ally" not in gm.read("party")
    assert "not on offer" in pia.refusal("lay-to-rest", hedda, next=wat.pk)
    pia.undo()
    assert (fresh(bodo).owner, fresh(bodo).is_ally) == (gm.member, True)
