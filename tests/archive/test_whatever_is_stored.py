"""Whatever can be stored must import, so nothing passes a limit by a side door."""

from io import BytesIO

import pytest
from django.core.validators import MaxValueValidator

from campaigns.journal.trail import stored_values
from campaigns.limits import LONGEST_LIST
from foes.models import Encounter, Foe
from scarbook.archive import reading
from sheets.models import Character, Item, Protection, Spell, Trauma
from tests.archive.files import exported, imported
from tests.asking import Stage
from tests.furnished import furnish
from tests.seats import rolled_back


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
    gm.do("add-foe", name="Ogre", hit_dice="4")
    gm.do("remove-foe", Foe.objects.first())
    removed = gm.latest
    gm.do("add-foe", name="100 Orc", hit_dice="1")
    assert "200 at most" in gm.refusal("undo", removed)


def test_with_every_field_at_its_limit_no_move_stores_what_would_not_import(db):
    stage, made = Stage("Rope"), 0
    for row in filter(None, stage.rows.values()):
        for name in set(row.editable) - {"count"}:  # a full scene would refuse many moves
            field = row._meta.get_field(name)
            most = [e.limit_value for e in field.validators if isinstance(e, MaxValueValidator)]
            value = min(most, default="é" * (field.max_length or 0))
            if value:
                stage.gm.post(f"edit-{row._meta.model_name}", row, name, value=value)
    before = stage.gm.latest
    for ask in stage.asks():
        if ask.method == "POST" and "campaign" in ask.path and "field" not in ask.path:
            with rolled_back():
                ask.send()
                file = stage.gm.get("export-campaign") if stage.gm.latest != before else None
                if file and file.status_code == 200:
                    made += reading.read(BytesIO(file.getvalue())).holds == "campaign"
    assert made > 60
