import shutil

from tests.databases import query
from tests.server import Server, run

PLANT = """
import random
from campaigns.models import Campaign
from pictures import storage
campaign = Campaign.objects.create(name="Keep")
storage.store(campaign, {"small": random.Random(1).randbytes(2_000_000)}, 1, 1)
"""
DAYS = """
import time_machine
from scarbook.housekeeping import back_up_daily
for day in range(1, 9):
    with time_machine.travel(f"2100-01-0{day}"):
        back_up_daily()
"""
PIECES = "select data from pictures_piece order by number"


def test_daily_backups_share_their_pictures_and_restore_whole(tmp_path):
    with Server(tmp_path) as server:
        pass
    server.shell(PLANT + DAYS)
    kept = server.data / "backups"
    dailies = sorted(kept.glob("daily-*.zip"))
    assert len(dailies) == 7
    assert sum(file.stat().st_size for file in kept.glob("*.*")) < 4_000_000
    assert run("restore", dailies[0], "--data", tmp_path / "whole").returncode == 0
    assert query(tmp_path / "whole", PIECES) == query(server.data, PIECES) != []
    alone = shutil.copy(dailies[0], tmp_path)
    assert "pictures.sqlite3" in run("restore", alone, "--data", tmp_path / "bare").stderr
