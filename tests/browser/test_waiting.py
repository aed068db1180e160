"""What waits in the outbox counts, shows, and is never lost or done unasked."""

import re
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.table import field, tap, tray
from tests.browser.test_outbox import WAITING, drained, enter, through_a_proxy
from tests.devices import eventually

WEEKS = 21 * 24 * 3600
FULL = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"
BLOCKED = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('') } })"


@contextmanager
def posts_lost(table, page):
    """The page can still follow the game, and be reloaded."""
    with through_a_proxy(table, page) as proxy:
        proxy.forced = "request lost"
        yield proxy


def come_back_weeks_later(page, proxy):
    address = page.url
    page.goto("about:blank")
    page.wait_for_timeout(200)  # a page that is being left tries once more
    page.clock.set_system_time(time.time() + WEEKS)
    proxy.forced = "passed"
    page.goto(address)


def test_a_second_tap_on_minor_is_a_second_wound(table):
    pia = table.player()
    pia.context.set_offline(True)
    minor = pia.locator(".tier[value=minor]")
    minor.dblclick()  # which is one tap
    expect(minor).to_have_attribute("data-waiting", "")
    minor.click()
    expect(minor).to_have_accessible_description("Waiting to be sent ×2")
    pia.context.set_offline(False)
    drained(pia)
    expect(pia.locator(".wound.minor")).to_have_count(2)
    expect(pia.locator("[data-waiting], .unsent, .wound.serious")).to_have_count(0)


@pytest.mark.gm_away
def test_a_second_tap_on_a_waiting_roll_is_answered_and_rolls_nothing(table):
    pia = table.player()
    tap(pia, "Smash")
    expect(pia.locator("#roll")).to_be_visible()
    pia.context.set_offline(True)
    pia.locator("#roll").click()
    pia.locator("#roll[data-waiting]").click()
    expect(pia.locator("#alert")).to_contain_text("already waiting")
    expect(pia.locator("#waiting-list li")).to_have_count(1)
    pia.context.set_offline(False)
    expect(tray(pia).locator(".verdict")).to_be_visible()
    expect(pia.locator("#alert")).to_be_hidden()


def test_two_payments_from_one_open_tray_both_count(table):
    pia = table.player()
    enter(pia, "gp", "50")
    pia.locator('[hx-get$="/coins/"]').click()
    expect(tray(pia)).to_be_visible()
    pia.context.set_offline(True)
    for amount in ("5", "7"):
        pia.locator("#pass-gp").fill(amount)
        tap(pia, "To the stash")
    pia.context.set_offline(False)
    expect(pia.locator("main").get_by_label("gp")).to_have_value("38")


def test_waiting_marks_outlive_a_morph_and_a_reload(table):
    gm, pia = table.gm, table.player()
    with posts_lost(table, pia) as proxy:
        tap(pia, "Stress 1 of 4")
        pia.locator(".wound.empty.in-minor").last.click()
        enter(pia, "XP", "+5")
        marked = pia.locator("[data-waiting]")
        expect(marked).to_have_count(3)
        tap(gm, "Hedda", role="link")
        tap(gm, "Add a serious wound")
        expect(pia.locator(".wound.serious")).to_be_visible()
        for _ in ("after the morph", "after the reload"):
            expect(marked).to_have_count(3)
            expect(pia.locator(".wound.empty.in-minor").last).to_have_css("outline-style", "dashed")
            expect(pia.locator("#stress-1 .mark")).to_have_css("--cross", re.compile("current"))
            pia.reload()
        proxy.forced = "passed"
        expect(marked).to_have_count(0)


def test_a_payment_outlives_its_campaigns_deletion(table):
    gm, pia = table.gm, table.player()
    pia.context.set_offline(True)
    enter(pia, "gp", "+5")
    gm.goto(f"{table.url}{table.party}table/")
    gm.get_by_role("button", name="Delete it", include_hidden=True).dispatch_event("click")
    expect(gm.get_by_role("button", name="Restore")).to_be_visible()
    pia.context.set_offline(False)
    expect(pia.get_by_role("heading", name="The campaign was deleted")).to_be_visible()
    tap(gm, "Restore")
    expect(pia.get_by_label("gp")).to_have_value("5", timeout=15_000)
    drained(pia)


def test_a_payment_outlives_its_characters_deletion(table):
    gm, pia = table.gm, table.player()
    sheet = pia.url
    pia.context.set_offline(True)
    enter(pia, "gp", "+5")
    gm.goto(sheet)
    gm.locator('[hx-get$="/details/"]').first.click()
    gm.get_by_text("Retirement, death and more").click()
    tap(gm, "Delete", "#tray", exact=True)
    expect(gm.locator("#deleted")).to_be_visible()
    pia.context.set_offline(False)
    expect(pia.get_by_role("heading", name="An empty room")).to_be_visible()
    tap(gm, "Restore", "#deleted")
    pia.goto(sheet)
    # It asks first, unless the page left before it had heard the refusal.
    question = pia.get_by_role("button", name="Send it now")
    eventually(lambda: question.count() or not pia.evaluate(WAITING))
    if question.count():
        question.click()
    drained(pia)
    expect(pia.get_by_label("gp")).to_have_value("5")


@pytest.mark.gm_away
@pytest.mark.parametrize("storage", [FULL, BLOCKED], ids=["full", "blocked"])
def test_a_queue_that_is_in_memory_only_says_so(table, storage):
    pia = table.player()
    pia.add_init_script(storage)
    pia.reload()
    pia.context.set_offline(True)
    tap(pia, "Stress 1 of 4")
    expect(pia.get_by_text("Keep this page open")).to_be_visible()
    expect(pia.get_by_text("It is kept on this device")).to_be_hidden()
    assert not pia.evaluate("dispatchEvent(new Event('beforeunload', { cancelable: true }))")
    pia.context.set_offline(False)
    expect(pia.locator(".reserves")).to_contain_text("3 left")
    expect(pia.get_by_text("Keep this page open")).to_be_hidden()


@pytest.mark.gm_away
def test_payments_that_waited_for_weeks_say_what_they_were_and_ask(table):
    pia = table.player()
    enter(pia, "gp", "50")
    drained(pia)
    with posts_lost(table, pia) as proxy:
        enter(pia, "gp", "-10")
        pia.locator('[hx-get$="/coins/"]').click()
        pia.locator("#pass-gp").fill("7")
        tap(pia, "To the stash")
        tap(pia, "Close")
        come_back_weeks_later(pia, proxy)
        edit, form = pia.locator(".unsent").first, pia.locator(".unsent").nth(1)
        expect(form).to_contain_text(re.compile(r"To the stash.*Hedda · Give coins · gp.*7", re.S))
        expect(edit).to_contain_text(re.compile(r"gp.*over a day.*Hedda", re.S))
        expect(edit.get_by_role("textbox")).to_have_value("-10")
        gold = pia.locator("main").get_by_label("gp")
        expect(gold).to_have_value("50")
        tap(pia, "Discard")
        tap(pia, "Send it now")
        expect(gold).to_have_value("43")


@pytest.mark.gm_away
def test_words_that_waited_for_weeks_are_asked_about_once_and_arrive_whole(table):
    pia = table.player()
    with posts_lost(table, pia) as proxy:
        for notes in ("the key", "the key\nthe font"):
            field(pia, "Notes").fill(notes)
            enter(pia, "Write in an item…", "Oil")
        come_back_weeks_later(pia, proxy)
        expect(pia.locator(".unsent", has_text="Write in")).to_have_count(2)
        expect(pia.locator(".unsent")).to_have_count(3)
        enter(pia, "Write in an item…", "Oil")  # which is a third, and answers no question
        pia.locator(".unsent", has_text="Notes").get_by_role("button", name="Send it now").click()
        expect(pia.locator(".unsent")).to_have_count(2)
        expect(pia.get_by_label("Notes")).to_have_value("the key\nthe font")


@pytest.mark.gm_away
def test_words_that_a_crash_left_weeks_ago_ask_too(table):
    pia = table.player()
    with posts_lost(table, pia) as proxy:
        pia.get_by_label("Name", exact=True).fill("Hedda the Bold")
        left = pia.evaluate("({ ...localStorage })")  # as a crash would leave it
        pia.add_init_script(
            f"if (location.host) localStorage.clear(), Object.assign(localStorage, {left})"
        )
        come_back_weeks_later(pia, proxy)
        expect(pia.get_by_label("What you typed")).to_have_value("Hedda the Bold")
        expect(pia.get_by_label("Name", exact=True)).to_have_value("Hedda")
