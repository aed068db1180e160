"""Whatever can be stored must import, so nothing comes back into a list that is full."""

import pytest

from campaigns.limits import LONGEST_LIST
from foes.models import Encounter, Foe
from journal.trail import stored_values
from sheets.models import Character, Item, Protection, Spell, Trauma
from tests.archive.files import exported, imported
from tests.furnished import furnish


def copy(row, times):
    model = type(row)
    model.objects.bulk_create(model(**stored_values(row)) for _ in range(times))


@pytest.mark.parametrize(
    ("route", "model"),
    [
        ("delete-character", Character),
        ("remove-item", Item),
        ("remove-protection", Protection),
        ("remove-spell", Spell),
        ("remove-trauma", Trauma),
        ("remove-encounter", Encounter),
    ],
)
def test_undo_does_not_overfill_a_list(gm, pia, hedda, route, model):
    row = furnish(gm, pia, hedda)[model]
    gm.do(route, row)
    copy(row, LONGEST_LIST - model.visible_to(gm.member).count())
    assert "200 at most" in gm.refusal("undo", gm.latest)
    assert imported(gm, exported(gm))
    model.objects.filter(campaign=gm.campaign).latest("pk").delete()
    gm.undo()


def test_restore_does_not_overfill_the_party(gm, hedda):
    gm.do("delete-character", hedda)
    copy(hedda, LONGEST_LIST)
    assert "200 at most" in gm.refusal("restore-character", character=hedda.pk)


def test_undo_does_not_overfill_the_scene(gm):
    gm.do("add-foe", name="100 Goblin", hit_dice="1")
    gm.do("remove-foe", Foe.objects.get())
    removed = gm.latest
    gm.do("add-foe", name="100 Orc", hit_dice="1")
    gm.do("add-foe", name="Ogre", hit_dice="4")
    assert "200 at most" in gm.refusal("undo", removed)
