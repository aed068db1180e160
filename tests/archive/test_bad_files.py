import json
import os
import random
import subprocess
import sys
from copy import deepcopy

import pytest
from click.testing import CliRunner

from campaigns.models import Campaign
from foes.models import Foe
from scarbook.cli import main
from scarbook.demo import play_demo
from tests.archive.files import UNWORDED, as_file, every_page, exported, imported, send_campaign
from tests.furnished import furnish
from tests.seats import Seat, contents, text

SHEET = {
    "format": "scarbook",
    "version": 1,
    "holds": "character",
    "rows": {
        "sheets.character": [
            {"id": 1, "name": "Niccolò", "classes": [{"class": "thief", "level": 2}], "xp": 1300}
        ]
    },
}
TEXT = json.dumps(SHEET, indent=2, ensure_ascii=False)
MONSTER = {"name": "Bog hound", "type": "monster", "system": {"hp": {"hd": "2d8+1"}}}


def inspect(tmp_path, data, name="file"):
    (tmp_path / name).write_bytes(data)
    return CliRunner().invoke(main, ["inspect", str(tmp_path / name)])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_from_another_editor_reads_the_same(pia, tmp_path, encoding):
    data = TEXT.replace("\n", "\r\n").encode(encoding)
    pia.do("import-upload", file=as_file(data))
    assert pia.member.characters.get().name == "Niccolò"
    assert inspect(tmp_path, data).stdout == inspect(tmp_path, TEXT.encode()).stdout != ""


UNREADABLE = {
    "empty": " ",
    "not JSON": "Dear diary",
    "neither a Scarbook export": "[1]",
    "cut short": TEXT[:-30],
    "line 3": TEXT.replace('"version"', "version"),
    "nested too deeply": "[" * 100_000 + "]" * 100_000,
    "is nested too": "[" * 500_000 + "]" * 500_000,
    "32 levels": "[" * 40 + "]" * 40,
    "newer version of Scarbook: its format is 2": TEXT.replace('"version": 1', '"version": 2'),
    "sheets.character.luck": TEXT.replace('"xp"', '"luck"'),
    "NUL bytes": TEXT.replace("ò", "\0"),
    "NUL character": TEXT.replace("ò", "\\u0000"),
    "lone surrogate": TEXT.replace("ò", "\\ud83c"),
    "is no number": TEXT.replace("1300", "NaN"),
    "number that is too large": TEXT.replace("1300", "9" * 5000),
    "1 MB": TEXT + " " * 2**20,
    "no class called “bard”": TEXT.replace("thief", "bard"),
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_a_refusal_names_its_cause(pia, tmp_path, cause):
    data = UNREADABLE[cause].encode()
    for route in ("preview-upload", "import-upload"):
        assert cause in pia.refusal(route, file=as_file(data))
    assert cause in inspect(tmp_path, data, "file.json").stderr


def test_a_file_on_the_wrong_page_is_sent_to_the_right_one(gm):
    assert "Your campaigns" in gm.refusal("import-upload", file=as_file(exported(gm)))
    assert "New character" in send_campaign(gm, SHEET).json()["message"]


MISTAKES = [
    ("sheets.character", "smash", 99),
    ("sheets.character", "name", ["Hedda"]),
    ("sheets.character", "stress", 50),
    ("sheets.character", "stress_boxes", 10**8),
    ("sheets.character", "classes", [{"class": "elf"}]),
    ("sheets.character", "deleted", "0001-01-01T00:00:00+14:00"),
    ("sheets.houseclass", "skills", "Track: often"),
    ("sheets.wound", "character", 77),
    ("sheets.wound", "severity", "grim"),
    ("foes.figure", "spent", {"": "all"}),
    ("play.consequence", "failed", [[]]),
    ("journal.gamesession", "first", 999),
    ("journal.entry", "number", 999),
    ("journal.entry", "number", 1),
    ("journal.entry", "kind", "../base"),
    ("journal.entry", "facts", []),
    ("journal.entry", "gm_facts", 3),
    ("journal.entry", "touched", ["accounts.person:1"]),
]


def test_a_mistake_in_any_row_is_placed_and_imports_nothing(gm, pia, hedda):
    furnish(gm, pia, hedda)
    good, before = exported(gm), contents()
    for label, name, value in MISTAKES:
        document = deepcopy(good)
        document["rows"][label][-1][name] = value
        for step in ({}, {"confirm": "yes"}):
            response = send_campaign(gm, document, **step)
            assert response.status_code == 422, (label, name)
            assert f"mistake in {label}" in response.json()["message"]
    assert (contents(), Campaign.objects.count()) == (before, 1)


def test_facts_cannot_choose_a_template(gm, pia, hedda):
    pia.do("mark-stress", hedda)
    document = exported(gm)
    document["rows"]["journal.entry"][0]["facts"]["then"] = [{"kind": "../sprite"}]
    assert UNWORDED in imported(gm, document).read("log")


@pytest.mark.parametrize("spoilt", [{"facts": {}}, {"gm_facts": {"opposition": 3}}, {"kind": "x"}])
def test_a_garbled_roll_imports_and_cannot_be_shown(gm, pia, hedda, spoilt):
    pia.fail_a_roll(hedda)
    document = exported(gm)
    document["rows"]["journal.entry"][0] |= spoilt
    there = imported(gm, document)
    assert UNWORDED in there.read("log")
    assert UNWORDED in there.read("card", 1)
    assert there.get("amend-tray", there.campaign.characters.get(), 1).status_code in (404, 422)


@pytest.mark.parametrize("seed", range(4 if "THOROUGH" in os.environ else 1))
def test_no_facts_that_get_in_can_break_a_page(db, seed):
    chance, gm = random.Random(seed), Seat(play_demo().members.get(is_gm=True))
    document = exported(gm)
    for entry in document["rows"]["journal.entry"]:
        for name in list(entry["facts"]):
            spoilt = entry["facts"] | {name: chance.choice([None, "x", -1, [[]], {"a": 1}])}
            if chance.random() < 0.2:
                del spoilt[name]
            if chance.random() < 0.15:
                entry["facts"] = spoilt
    assert [name for name, page in every_page(imported(gm, document), 3) if UNWORDED in page]


def test_a_foundry_monster_goes_to_the_gms_bestiary(gm, pia, tmp_path):
    assert "only a GM" in pia.refusal("import-upload", file=as_file(MONSTER))
    assert "HD 2+1" in text(gm.post("preview-upload", file=as_file(MONSTER)))
    gm.do("import-upload", file=as_file(MONSTER))
    assert list(Foe.objects.values_list("name", "place")) == [("Bog hound", "bestiary")]
    (actor,) = json.loads(inspect(tmp_path, json.dumps(MONSTER).encode()).stdout)
    (pasted,) = json.loads(inspect(tmp_path, b"Bog hound: AC 7, HD 2+1").stdout)
    assert actor.keys() == pasted.keys()
    assert (actor["hit_dice"], actor["hd_modifier"]) == (2, 1)


def test_a_foundry_character_joins_the_party(pia):
    system = {"details": {"class": "Dwarf", "level": 3}, "scores": {"str": {"value": 16}}}
    items = [{"name": "Axe", "type": "weapon", "system": {}}]
    actor = {"name": "Brannock", "type": "character", "system": system, "items": items}
    assert "Axe" in text(pia.post("preview-upload", file=as_file(actor)))
    pia.do("import-upload", file=as_file(actor))
    assert "Dwarf" in pia.read("sheet", pia.member.characters.get())


def test_inspect_needs_no_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SCARBOOK_DATA", str(tmp_path / "data"))
    (tmp_path / "sheet").write_text(TEXT, "utf-8")
    command = [sys.executable, "-m", "scarbook", "inspect", tmp_path / "sheet"]
    (found,) = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert [found[key] for key in ("name", "class", "level", "xp")] == ["Niccolò", "thief", 2, 1300]
    assert len(found["actions"]) == 8
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "cp1252"])
def test_a_long_file_may_have_its_first_accent_at_the_end(gm, encoding):
    gm.do("remark", text="x" * 1000)
    gm.do("remark", text="Città")
    document = exported(gm)
    plain, accented = document["rows"]["journal.entry"]
    entries = [plain] * 2200 + [accented]
    numbered = [each | {"id": n, "number": n} for n, each in enumerate(entries, 1)]
    document["rows"]["journal.entry"], document["campaign"]["at"] = numbered, len(entries)
    data = json.dumps(document, ensure_ascii=False).encode(encoding)
    assert "Città" in imported(gm, data).read("log")


def test_the_host_sets_the_largest_campaign(gm, settings):
    data = json.dumps(exported(gm)).encode() + b" " * 2**20
    assert imported(gm, data)
    settings.LARGEST_IMPORT = 1
    assert "The limit is 1 MB" in send_campaign(gm, data).json()["message"]


@pytest.mark.parametrize("name", ["ÀÈÌÒÙ àèìòù ÀÈÌÒÙ", "🎲🐉⚔☠ 龍ж" * 7, "charset=cp1252 é"])
def test_no_name_is_too_odd_to_come_back(pia, hedda, name):
    pia.edit(hedda, "name", name)
    pia.do("import-upload", file=as_file(pia.get("export-character", hedda).content))
    assert [each.name for each in pia.member.characters.all()] == [name, name]
