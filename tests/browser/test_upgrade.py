"""Pages that were open while the server was upgraded."""

import re

from playwright.sync_api import expect

from tests.browser.table import field, tap

ASKING = re.compile("since=")


def drawn_by_an_earlier_release(page):
    """The script reads the release once, as it loads."""
    page.add_init_script("""if (!sessionStorage.upgraded) {
        sessionStorage.upgraded = true;
        document.addEventListener("readystatechange", () => {
            document.body.dataset.release = "earlier";
        }, { once: true });
    }""")
    page.reload()
    expect(page.locator("body")).to_have_attribute("data-release", "earlier")


def reconnect(page):
    page.evaluate("dispatchEvent(new Event('online'))")


def test_a_page_waits_for_half_a_number_and_reloads_with_its_outbox_and_drafts(table):
    pia = table.player()
    drawn_by_an_earlier_release(pia)
    pia.route("**/edit/**", lambda route: route.abort())
    field(pia, "Write in an item…").fill("Ten-foot p")
    pia.get_by_label("gp", exact=True).fill("1")
    with pia.expect_response(ASKING):
        reconnect(pia)
    pia.wait_for_timeout(2500)  # longer than a pause in typing
    with pia.expect_event("load"):
        pia.keyboard.type("5\n")
    expect(pia.locator("body")).not_to_have_attribute("data-release", "earlier")
    expect(pia.get_by_label("Write in an item")).to_have_value("Ten-foot p")
    expect(pia.get_by_text("Not saved yet")).to_be_visible()
    pia.unroute("**/edit/**")
    tap(table.gm, "Hedda", role="link")
    expect(table.gm.get_by_label("gp", exact=True)).to_have_value("15")
