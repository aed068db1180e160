import json
from pathlib import Path

import msgspec
import pytest
from django.template.loader import get_template

from campaigns.journal.facts import DECLARED, EVERYONE, Facts, Undeclared, Unreadable, decode
from campaigns.journal.models import Entry
from campaigns.journal.moves import moving
from sheets.entries.condition import StressMarked


def test_every_kind_has_its_template():
    assert len(DECLARED) > 80
    for folder, kind in DECLARED:
        assert get_template(f"{folder}/{kind}.html")


def test_a_kind_is_declared_once():
    with pytest.raises(TypeError, match="declared twice"):
        type(Facts)("Again", (Facts,), {"kind": "roll", "readers": EVERYONE})


def test_a_move_cannot_write_what_would_be_unreadable(gm):
    with pytest.raises(msgspec.ValidationError, match="left"), moving(gm.member) as move:
        move.record(StressMarked("Hedda", left="two"))
    assert gm.latest is None


def test_the_first_releases_facts_are_read_whole():
    export = Path(__file__).parents[1] / "releases/0.1/campaign.json"
    for entry in json.loads(export.read_bytes())["rows"]["journal.entry"]:
        stored = entry["facts"] | entry["gm_facts"]
        facts = decode(entry["kind"], stored)
        assert not isinstance(facts, Unreadable | Undeclared), entry
        assert set(stored) <= set(facts.__struct_fields__)
        assert Unreadable() not in facts.events


def test_a_kind_must_say_who_reads_it():
    with pytest.raises(TypeError, match="must declare its `readers`"):
        type(Facts)("Careless", (Facts,), {"kind": "careless"})


def test_a_stored_kind_with_a_template_and_no_class_still_shows(gm, settings, tmp_path):
    (engine,) = settings.TEMPLATES
    (tmp_path / "entries").mkdir()
    (tmp_path / "entries/nerve.html").write_text("<p>{{ who }} takes a breath</p>")
    settings.TEMPLATES = [engine | {"DIRS": [tmp_path, *engine["DIRS"]]}]
    gm.do("remark", text="A house rule")
    Entry.objects.update(kind="nerve", facts={"who": "Hedda"})
    assert "Hedda takes a breath" in gm.read("log")
