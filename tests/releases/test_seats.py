"""Who was put out under release 0.2 stays out."""

import shutil
from pathlib import Path

import pytest

from tests.databases import query
from tests.devices import Device
from tests.server import Server


@pytest.mark.sqlite
def test_an_invite_that_a_removed_member_knows_makes_newcomers_knock(tmp_path):
    (data := tmp_path / "data").mkdir()
    shutil.copy(Path(__file__).parent / "0.2" / "scarbook.sqlite3", data)
    query(data, "update campaigns_member set removed = true where not is_gm")
    [(invite,)] = query(data, "select invite from campaigns_campaign")
    with Server(tmp_path) as server:
        answer = Device(server).submit(f"/join/{invite}/", name="Nico")
    assert answer.headers["Location"].endswith("?knocked")
