"""The notes that release 0.2 published with an item go back to the GM."""

from importlib import import_module

import pytest
from django.apps import apps

from campaigns.journal.models import Entry
from campaigns.journal.moves import moving
from sheets.entries.belongings import ItemRevealed
from sheets.models import Item
from tests.archive.files import exported, imported
from tests.caches import empty_caches
from tests.factories import MemberFactory
from tests.seats import Seat, fresh
from tests.treasure.test_revealing import NOTE, all_seen_by, find, hand


@pytest.fixture
def rubies(gm, pia, hedda):
    """Revealed as 0.2 did it, undone and brought back, then split and described anew."""
    stones = find(gm, quantity=3, description="Cold", gm_note=NOTE, true_worth="")
    with moving(gm.member) as move:
        move.record(ItemRevealed("Red stone", "Ruby", None, NOTE))
        published = {"name": "Ruby", "description": f"Cold · {NOTE}"}
        move.update(fresh(stones), **published, true_name="", gm_note="")
    for _ in range(2):
        gm.undo()
    hand(pia, stones, hedda)
    pia.edit(stones, "description", "Warm")
    return stones


def migrate():
    import_module("sheets.migrations.0006_take_back_notes").upgrade(apps, None)
    empty_caches()  # as a new process would find it


@pytest.fixture(params=["database", "export"])
def upgraded(request, gm, rubies):
    """The GM's seat."""
    if request.param == "export":
        document = exported(gm)
        del document["rows"]["sheets.act"]  # as 0.2 wrote it
        return imported(gm, document)
    migrate()
    return gm


def test_no_player_finds_the_note(upgraded):
    seen = all_seen_by(Seat(MemberFactory(campaign=upgraded.campaign)))
    assert "Ruby" in seen
    assert "Xyzzy" not in seen


def test_the_note_is_back_on_each_part_and_in_the_gms_log(upgraded):
    items = Item.objects.filter(campaign=upgraded.campaign)
    assert list(items.values_list("description", "gm_note")) == [("Warm", NOTE), ("Cold", NOTE)]
    assert f"The truth about Red stone: Ruby Secret {NOTE}" in upgraded.read("log")


def test_the_reveal_can_still_be_undone(gm, rubies):
    migrate()
    gm.undo()
    gm.undo(Entry.objects.get(kind="passed"))
    gm.undo(Entry.objects.get(kind="item_revealed"))
    fields = Item.objects.values_list("name", "description", "true_name", "gm_note", "quantity")
    assert fields.get() == ("Red stone", "Cold", "Ruby", NOTE, 3)


def test_a_note_that_was_revealed_by_itself_stays_with_the_players(gm, pia):
    stone = find(gm, true_name="", true_worth="", gm_note="It glows")
    with moving(gm.member) as move:
        move.record(ItemRevealed("Red stone", "", None, "It glows"))
        move.update(fresh(stone), description="It glows", gm_note="")
    migrate()
    assert fresh(stone).description == "It glows"
    assert "The truth about Red stone: It glows" in pia.read("log")
