from playwright.sync_api import expect

from tests.adventures.files import TITLE, locked_pdf, two_column_pdf
from tests.browser.table import tap


def test_a_large_pdf_is_refused_for_its_lock_and_another_is_kept(table):
    gm = table.gm
    gm.goto(gm.url.partition("/c/")[0] + f"/c/{gm.url.split('/')[4]}/adventures/read/")
    gm.set_viewport_size({"width": 320, "height": 700})

    def choose(data):
        file = {"name": "mill.pdf", "mimeType": "application/pdf", "buffer": data}
        gm.get_by_label("A PDF, .docx").set_input_files(file)

    choose(locked_pdf() + b" " * 2_000_000)
    expect(gm.locator("#reading")).to_contain_text("locked with a password", timeout=20_000)
    choose(two_column_pdf())
    expect(gm.locator("#reading")).to_contain_text("Rooms: 4. Tables: 1.", timeout=20_000)
    expect(gm.get_by_label("Title")).to_have_value(TITLE)
    tap(gm, "Keep this adventure")
    expect(gm.locator("#reading")).to_have_count(0)
    expect(gm.locator("body")).to_contain_text(TITLE)
