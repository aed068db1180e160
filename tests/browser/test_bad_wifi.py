import time

from playwright.sync_api import expect

from tests.browser.table import tap, tray


def slow_down(page, milliseconds):
    conditions = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", conditions | {"latency": milliseconds})


def test_on_a_slow_line_a_tap_shows_at_once_and_counts_once(table):
    pia = table.player()
    slow_down(pia, 400)
    tap(pia, "Smash")
    expect(pia.locator("#roll")).to_be_visible()
    taken = pia.evaluate(
        """() => {
            const button = document.getElementById("roll");
            button.click();
            const opacity = getComputedStyle(button).opacity;
            button.click();
            return opacity;
        }"""
    )
    assert float(taken) < 1
    expect(tray(pia).locator(".verdict")).to_be_visible()
    expect(table.gm.locator("#log .dice")).to_have_count(1)


def test_a_roll_that_waited_asks_before_it_goes_and_keeps_its_words(table):
    pia = table.player()
    tap(pia, "Smash")
    pia.get_by_label("A few words").fill("the door")
    pia.context.set_offline(True)
    tap(pia, "Roll", "#tray", exact=True)
    expect(pia.get_by_text("Not saved yet")).to_be_visible()
    pia.clock.set_system_time(time.time() + 60)
    pia.context.set_offline(False)
    expect(pia.locator("#unsent")).to_contain_text("may have moved on")
    expect(pia.get_by_label("What you typed")).to_have_value("the door")
    expect(table.gm.locator("#log .dice")).to_have_count(0)
    tap(pia, "Send it now")
    expect(tray(pia).locator(".verdict")).to_be_visible()
    expect(table.gm.locator("#log .entry", has_text="the door")).to_have_count(1)
    expect(pia.locator("#unsent")).to_be_empty()


def test_words_typed_in_a_tray_reach_the_server_after_a_cut_and_a_reload(table):
    pia = table.player()
    tap(pia, "Add a serious wound")
    pia.route("**/edit/**", lambda route: route.abort())
    tray(pia).get_by_role("textbox", name="wound").fill("Cracked ri")
    pia.goto("about:blank")
    pia.unroute("**/edit/**")
    pia.goto(table.gm.url)
    expect(table.row("Hedda")).to_contain_text("Cracked ri")


def test_text_survives_an_expired_sign_in(table):
    pia = table.player()
    sheet, cookies = pia.url, pia.context.cookies()
    pia.context.clear_cookies()
    pia.get_by_label("Notes").fill("the key is under the font")
    expect(pia.get_by_role("alert").filter(has_text="signed out")).to_be_visible()
    pia.context.add_cookies(cookies)
    pia.goto(sheet)
    tap(table.gm, "Hedda", role="link")
    expect(table.gm.get_by_label("Notes")).to_have_value("the key is under the font")


def test_anothers_change_is_highlighted_and_the_title_counts_what_waits(table):
    gm, pia = table.gm, table.player()
    pia.evaluate(
        """() => {
            window.glowing = [];
            document.addEventListener("scarbook:redrawn", () =>
                glowing.push(...document.getAnimations().map((a) => a.effect.target.className)));
        }"""
    )
    tap(pia, "Stress 1 of 4")
    expect(pia.locator(".reserves")).to_contain_text("3 left")
    assert pia.evaluate("glowing") == []
    tap(gm, "Consequence", exact=True)
    tray(gm).get_by_label("Everyone").check()
    tap(gm, "Deal it")
    expect(pia).to_have_title("(1) Hedda · Scarbook")
    assert "due" in pia.evaluate("glowing")
    tap(pia, "Take it", "#docket")
    expect(pia).to_have_title("Hedda · Scarbook")
