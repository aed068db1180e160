import resource
from contextlib import contextmanager

import pytest
from django.urls import reverse
from django.utils import translation
from playwright.sync_api import expect

from tests.browser.chromium import chromium
from tests.browser.table import PHONE, tap
from tests.devices import eventually
from tests.faults import trials
from tests.faults.club import LONG, Club, Page

pytestmark = pytest.mark.sqlite


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    with Club(tmp_path_factory.mktemp("club")) as club:
        yield club


@contextmanager
def full_disk(server):
    """The process can write no file past 4 kB: room for its log, but for no page of SQLite's."""
    if not hasattr(resource, "prlimit"):
        pytest.skip("Only Linux can limit another process's files.")
    pid, size = server.process.pid, resource.RLIMIT_FSIZE
    usual = resource.prlimit(pid, size)
    resource.prlimit(pid, size, (4096, usual[1]))
    try:
        yield
    finally:
        resource.prlimit(pid, size, usual)


def test_no_kill_loses_a_roll_or_repeats_one(club):
    collected = club.server.data / "static-cache" / "staticfiles.json"
    at_first = collected.stat().st_mtime_ns
    trials.kill_while_rolling(club, 100 if LONG else 3)
    assert club.query("PRAGMA integrity_check") == [("ok",)]
    assert collected.stat().st_mtime_ns == at_first


def test_twenty_clients_race(club):
    trials.race(club)


def test_a_locked_database_stops_only_writers_and_nobody_afterwards(club):
    trials.outlast_a_lock(club)
    trials.race(club)


def test_a_full_disk_is_named_and_loses_nothing(club):
    roll, start = f"{club.sheet}roll/", club.at
    with Page(club.gm, club.path) as page:
        club.player.do(roll, "before", action="smash")
        with full_disk(club.server), club.logging_once("The disk is full"):
            for _ in range(10):
                trials.says(club.player.post(roll, "during", action="smash"), "disk is full")
            assert club.gm.get(club.path).status == 200
            assert club.at == start + 1
        club.player.do(roll, "during", action="smash")
        eventually(lambda: page.held == start + 2)
    assert club.keys_after(start) == ["before", "during"]
    club.check()


def test_an_upload_that_meets_a_full_disk_is_told_so_in_its_language(club):
    with full_disk(club.server):
        answer = club.gm.ask(
            "POST", reverse("import-campaign"), b"x" * 2_000_000, {"Accept-Language": "it"}
        )
    with translation.override("it"):
        message = translation.gettext(
            "The server’s disk is full or cannot be written to. Tell whoever runs the server."
        )
    trials.says(answer, message)
    assert '<html lang="it"' in answer.text
    club.check()


def test_a_sign_in_that_is_due_for_renewal_can_read_on_a_full_disk(club):
    device = club.another_device()
    with full_disk(club.server):
        assert device.get(club.path).status == 200


@pytest.mark.browser
def test_a_page_shows_the_cause_in_place_and_heals(club):
    start = club.at
    with chromium() as browser, browser.new_context(**PHONE) as phone:
        phone.add_cookies(
            [
                {"name": name, "value": value, "url": club.server.url}
                for name, value in club.player.cookies.items()
            ]
        )
        page = phone.new_page()
        page.goto(club.server.url + club.sheet)
        notes = page.get_by_label("Notes", exact=True)
        with full_disk(club.server):
            notes.fill("under the font")
            tap(page, "Smash")
            tap(page, "Roll", "#tray", exact=True)
            expect(page.locator("#waiting")).to_contain_text("disk is full")
            expect(page.locator("#waiting")).to_contain_text("Not saved yet.")
        # A roll that has waited for long asks before it is made.
        verdict, again = page.locator("#tray .verdict"), page.get_by_text("Send it now")
        expect(verdict.or_(again)).to_be_visible()
        if again.is_visible():
            again.click()
        expect(verdict).to_be_visible()
        expect(page.locator("#waiting")).to_be_hidden()
        expect(page.locator(".refusal:visible")).to_have_count(0)
    assert (club.at, club.value("notes")) == (start + 2, "under the font")
