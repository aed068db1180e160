"""A laptop's clock may be anywhere for one start."""

import os
import subprocess
import sys
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from campaigns.accounts.models import Device, SignInLink
from campaigns.journal.models import Entry
from campaigns.models import Campaign
from scarbook.housekeeping import clear_expired
from sheets.models import Character

DAY, YEARS = timedelta(days=1), timedelta(days=3000)


@pytest.fixture(autouse=True)
def _own_data_folder(settings, tmp_path):
    settings.DATA = tmp_path


def clock_off_by(error):
    return time_machine.travel(timezone.now() + error)


def test_a_clock_far_ahead_signs_nobody_out_and_purges_nothing(gm, pia, hedda):
    pia.do("delete-character", hedda)
    with clock_off_by(YEARS):
        for _hour in range(2):
            clear_expired()
            gm.do("remark", text="What year is it?")
        SignInLink.issue(gm.member.person, SignInLink.SHORT)
    clear_expired()
    pia.undo(Entry.objects.get(kind="deleted"))
    assert "Hedda" in gm.read("party")
    assert not SignInLink.objects.exists()


def test_after_a_long_rest_the_second_day_clears_up(gm, hedda, tmp_path):
    gm.do("delete-character", hedda)
    (tmp_path / "backups").mkdir()
    (tmp_path / "backups" / f"daily-{timezone.now() + YEARS:%Y-%m-%d}.zip").touch()
    with clock_off_by(YEARS + DAY):
        clear_expired()
    assert (Character.objects.count(), Device.objects.count()) == (0, 0)


def test_a_clock_set_back_prolongs_no_wait(settings, gm):
    settings.RATE_LIMITS = 0.03
    asks = [lambda: gm.post("read-stat-blocks", text="Orc"), lambda: gm.post("remark", text="Hi")]
    for ask in asks:
        assert 429 in [ask().status_code for _ in range(22)]
    with clock_off_by(-DAY):
        assert 429 not in [ask().status_code for ask in asks]
    assert Campaign.objects.get().at == 21


def test_old_names_of_time_zones_are_known_without_the_systems_help():
    code = "import zoneinfo; zoneinfo.ZoneInfo('Asia/Calcutta')"
    subprocess.run([sys.executable, "-c", code], check=True, env=os.environ | {"PYTHONTZPATH": ""})
