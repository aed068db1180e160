"""The page of every adventure's tables."""

from scarbook.adventures.models import Adventure, RollTable
from scarbook.adventures.views.tables import AT_FIRST
from tests.adventures.shelved import shelved


def test_each_adventures_tables_stand_under_its_title(gm):
    shelved(gm)
    shelved(gm, title="The Mill")
    gm.do("add-table", Adventure.objects.last(), title="Flour", die="d4", rows="1-4 Weevils")
    assert (
        "The Drowned Abbey Wandering monsters Wandering monsters 1d6 Write a table "
        "The Mill Wandering monsters Wandering monsters 1d6 Flour Flour d4"
    ) in gm.read("tables")


def test_a_removed_adventures_tables_are_left_out(gm):
    shelved(gm)
    gm.do("remove-adventure", Adventure.objects.get())
    assert "A table belongs to an adventure." in gm.read("tables")


def test_a_long_list_goes_on_on_the_adventures_own_page(gm):
    shelved(gm)
    adventure = Adventure.objects.get()
    for number in range(AT_FIRST):
        gm.do("add-table", adventure, title=f"Loot {number}", die="d4", rows="1-4 Rags")
    last = f"Loot {AT_FIRST - 1} d4"
    assert last not in gm.read("tables")
    assert f'href="?adventure={adventure.pk}"' in gm.get("tables").text
    assert last in gm.read("tables", adventure=adventure.pk)


def test_a_table_opens_on_its_rows(gm):
    shelved(gm)
    tray = gm.read("table-tray", RollTable.objects.get())
    assert tray.startswith("Wandering monsters 1–3 1d6 ghouls, after 2d4 turns 4–5 A purse of 12")
