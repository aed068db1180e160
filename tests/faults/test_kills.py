import pytest

from tests.faults.club import LONG
from tests.faults.trials import kill_while_rolling

pytestmark = pytest.mark.faults


def test_no_kill_loses_a_roll_or_repeats_one(on_sqlite):
    collected = on_sqlite.server.data / "static-cache" / "staticfiles.json"
    at_first = collected.stat().st_mtime_ns
    kill_while_rolling(on_sqlite, 100 if LONG else 3)
    assert on_sqlite.query("PRAGMA integrity_check") == [("ok",)]
    assert collected.stat().st_mtime_ns == at_first
