import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from campaigns.models import Campaign, Knock, Member
from scarbook.cli import main
from scarbook.pictures.models import Piece
from tests.furnished import furnish

TEXT = "3 Élan stags\nAC 7, HD 2–1, Save F1, ML 6\n"


def inspect(tmp_path, data):
    path = tmp_path / "foes.txt"
    if data is not None:
        path.write_bytes(data)
    return CliRunner().invoke(main, ["inspect", str(path)])


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_file_reads_alike_however_it_was_saved(tmp_path, encoding, ending):
    (foe,) = json.loads(inspect(tmp_path, TEXT.replace("\n", ending).encode(encoding)).stdout)
    assert (foe["name"], foe["count"], foe["hd_modifier"]) == ("Élan stags", 3, -1)
    assert foe["source"] == TEXT.strip()
    assert (foe["saves"], foe["assumed"]["score"], foe["assumed"]["hits"]) == (None, 12, 2)


REFUSED = {
    "No such file": None,
    "empty": b" \n",
    "no stat block": b"A quiet room.",
    "PDF": b"%PDF-1.7 Orc: AC 6, HD 1",
    "not text": bytes(range(256)),
    "binary data": b"Orc: AC 6,\0 HD 1",
    "200 KB": b"x" * 200_001,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(tmp_path, cause):
    result = inspect(tmp_path, REFUSED[cause])
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr


def test_it_leaves_the_data_folder_alone(tmp_path, monkeypatch):
    monkeypatch.setenv("SCARBOOK_DATA", str(tmp_path / "data"))
    (tmp_path / "foes.txt").write_bytes(f"It rains.\n\n{TEXT}".encode())
    command = [sys.executable, "-m", "scarbook", "inspect", tmp_path / "foes.txt"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert len(json.loads(done.stdout)) == 1
    assert "It rains." in done.stderr
    assert not (tmp_path / "data").exists()


def test_it_reads_an_export_with_rows_of_every_kind(tmp_path, gm, pia, hedda):
    rows = furnish(gm, pia, hedda)
    (tmp_path / "all.json").write_bytes(gm.get("export-campaign").getvalue())
    command = [sys.executable, "-m", "scarbook", "inspect", tmp_path / "all.json"]
    (found,) = json.loads(subprocess.check_output(command))
    held = {kind for kind, count in found["rows"].items() if count}
    travelling = rows.keys() - {Campaign, Knock, Member, Piece}
    assert held == {each._meta.label_lower for each in travelling}


def test_a_clone_has_the_command_and_it_reads_from_where_it_is_run(tmp_path):
    script = Path(__file__).parents[2] / "scripts/scarbook"
    (tmp_path / "foes.txt").write_bytes(TEXT.encode())
    printed = subprocess.check_output([sys.executable, script, "inspect", "foes.txt"], cwd=tmp_path)
    assert json.loads(printed)[0]["name"] == "Élan stags"
