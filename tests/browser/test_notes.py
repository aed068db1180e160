from playwright.sync_api import expect

from tests.browser.table import tap, tray


def select(field, text, name):
    field.fill(text)
    start = text.index(name)
    field.evaluate("(field, [a, b]) => field.setSelectionRange(a, b)", [start, start + len(name)])


def test_pages_made_in_mid_session_are_found_in_the_next(table):
    gm, pia = table.gm, table.player()
    tap(gm, "Start session")
    remark = gm.get_by_label("A remark, or dice")
    select(remark, "Mother Udra lends a boat", "Mother Udra")
    tap(gm, "A person", "#make-page")
    expect(gm.locator("#make-page")).to_be_hidden()
    expect(remark).to_have_value("Mother Udra lends a boat")
    gm.keyboard.press("Enter")
    tap(gm, "Mother Udra", "#log", role="link")
    expect(tray(gm)).to_contain_text("Nothing is written here yet")
    gm.keyboard.press("Escape")

    tap(pia, "Search", role="link")
    pia.get_by_role("searchbox").fill("Return the boat")
    pia.keyboard.press("Enter")
    tap(pia, "A thread", "#main")
    expect(gm.locator("#log")).to_contain_text("A thread: Return the boat")
    tap(pia, "People, places and threads", role="link")
    tap(pia, "Return the boat", role="link")
    pia.get_by_role("textbox", name="For the table").fill("We promised mother udra.")
    expect(pia.locator("#text .named")).to_have_text("mother udra")
    expect(pia.locator("#came-up")).to_contain_text("Session 1")
    tap(pia, "Sheet", role="link")

    tap(gm, "End session")
    expect(gm.get_by_role("heading", name="Recap")).to_be_visible()
    tap(gm, "Party", role="link")
    tap(gm, "Start session")
    for page in (gm, pia):
        expect(page.locator("#previously").get_by_role("link", name="Mother Udra")).to_be_visible()
    tap(pia, "Return the boat", "#previously", role="link")
    expect(tray(pia)).to_contain_text("We promised")
    tap(pia, "Done", "#tray", exact=True)
    tap(pia, "Put it away")
    expect(pia.locator("#previously")).to_be_hidden()
    pia.reload()
    expect(pia.locator("#previously")).to_be_hidden()

    gm.keyboard.press("/")
    expect(gm.get_by_role("searchbox")).to_be_focused()
    gm.keyboard.type("ÚDRA\n")
    expect(gm.locator("#main")).to_contain_text("We promised mother udra.")
    expect(gm.locator("#main")).to_contain_text("lends a boat")
