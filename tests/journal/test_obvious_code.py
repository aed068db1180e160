"""Code that a Django developer would write first gets the right result, or a loud error."""

import pytest
from django.template import Context, Template

from campaigns.audience import HiddenField
from campaigns.journal.guard import BypassedDoor
from campaigns.journal.models import Entry
from campaigns.journal.moves import moving
from foes.models import Encounter, Figure, Foe
from scarbook.notes.models import Note
from sheets.entries.condition import Dying, StressMarked
from sheets.models import Character, Item, Trauma
from tests.fights import add_foe
from tests.seats import contents, fresh

WRITES = {
    "save": lambda row: row.save(),
    "update": lambda row: Character.objects.update(stress=2),
    "bulk_update": lambda row: Character.objects.bulk_update([row], ["stress"]),
    "create": lambda row: Trauma.objects.create(campaign=row.campaign, character=row, origin=1),
    "delete": lambda row: row.delete(),
}


@pytest.mark.parametrize("write", WRITES.values(), ids=WRITES)
def test_a_write_that_bypasses_the_door_raises(gm, hedda, write):
    before, hedda.stress = contents(), 2
    with pytest.raises(BypassedDoor, match=r"move\.update"), moving(gm.member):
        write(hedda)
    assert contents() == before


def test_a_move_that_reads_the_log_raises(gm):
    with pytest.raises(BypassedDoor, match="history"), moving(gm.member):
        Entry.objects.filter(kind="roll").exists()


def test_the_order_in_which_a_move_touches_rows_is_not_kept(gm, hedda, nettle):
    kept = []
    for rows in ((hedda, nettle), (nettle, hedda)):
        with moving(gm.member) as move:
            move.concerns(*rows)
            move.record(StressMarked("Hedda", 1))
        kept.append(gm.latest.touched)
    assert kept[0] == kept[1]


@pytest.fixture
def note(gm):
    return Note.objects.create(campaign=gm.campaign, name="Agnes", gm_text="She is the lich")


@pytest.mark.parametrize("secret", ["row", "field", "row that it only concerns"])
def test_a_move_that_touches_a_secret_is_secret_though_it_concerns_a_character(
    gm, pia, hedda, note, secret
):
    plot = Encounter.objects.create(campaign=gm.campaign, name="Plot")
    with moving(gm.member) as move:
        move.update(hedda, stress=1)
        match secret:
            case "row":
                move.update(plot, name="The lich")
            case "field":
                move.update(note, gm_text="The lich")
            case _:
                move.concerns(plot)
        move.record(StressMarked("Hedda, by the lich,", 3))
    assert "lich" in gm.read("log")
    assert "lich" not in pia.read("log")


def test_an_event_about_a_secret_row_is_for_gms(gm, pia, hedda):
    plot = Encounter.objects.create(campaign=gm.campaign, name="Plot")
    with moving(gm.member) as move:
        move.announce(Dying("The lich"), plot)
        move.record(StressMarked("Hedda", 3))
    assert "lich" in gm.read("log")
    assert "Hedda" in pia.read("log")
    assert "lich" not in pia.read("log")


READS = {
    "attribute": lambda rows: rows.get().gm_text,
    "only": lambda rows: rows.only("gm_text").get().gm_text,
    "values": lambda rows: rows.values().get()["gm_text"],
    "values_list": lambda rows: rows.filter(done=False).values_list("gm_text", flat=True).get(),
    "template": lambda rows: Template("{{ note.gm_text }}").render(Context({"note": rows.get()})),
}


@pytest.mark.parametrize("read", READS.values(), ids=READS)
def test_a_hidden_field_raises_on_a_players_row(gm, pia, note, read):
    assert read(Note.visible_to(gm.member)) == "She is the lich"
    with pytest.raises(HiddenField, match="gm_text"):
        read(Note.visible_to(pia.member))


def test_a_foes_score_raises_only_while_it_is_hidden(gm, pia):
    ogre = add_foe(gm, "Ogre", "4")
    assert Foe.visible_to(pia.member).get().score == 14
    gm.edit(ogre, "score_hidden", "true")
    for foe in (Foe.visible_to(pia.member).get(), Figure.visible_to(pia.member).get().foe):
        assert foe.name == "Ogre"
        with pytest.raises(HiddenField, match="score"):
            assert foe.score


def test_a_players_move_keeps_the_hidden_fields_of_the_row_that_it_splits(gm, pia, hedda, nettle):
    pia.do("add-item", hedda, name="2 stones")
    gm.edit(hedda.items.get(), "true_name", "Ruby")
    pia.do("pass-item", hedda.items.get(), to=nettle.pk, quantity=1)
    assert [fresh(each).true_name for each in Item.objects.all()] == ["Ruby", "Ruby"]
