"""An adventure is written as one document."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import tap

AWAIT_THE_TEXT = """() => document.addEventListener('scarbook:redraw', ({ detail }) => {
    window.hasText ||= detail.html.includes('id="document"');
})"""


@pytest.fixture
def gm(table):
    tap(table.gm, "Prep", role="link")
    table.gm.locator("#write-adventure input").fill("The Caves")
    with table.gm.expect_navigation():
        table.gm.keyboard.press("Enter")
    expect(table.gm.locator("#document")).to_be_focused()
    return table.gm


def save(gm):
    """Return once the page has been sent the stored text."""
    gm.evaluate(AWAIT_THE_TEXT)
    gm.keyboard.press("Control+s")
    gm.wait_for_function("() => window.hasText")


def test_rooms_marks_and_doubts_show_as_one_types(gm):
    gm.keyboard.type(" Gate\n3 goblins guard 40 gp.")
    expect(gm.locator("#words-typed .tap")).to_have_text(["3 goblins", "40 gp"])
    gm.keyboard.type("\n## 1. Well\nDry.")
    expect(gm.locator("#doubts")).to_contain_text("“1. Well” shares its key")
    tap(gm, "1. Gate", "#typed-rooms")
    expect(gm.locator("#typed-room")).to_have_text("1. Gate")
    tap(gm, "Open it", role="link")
    expect(gm.locator("#room")).to_contain_text("3 goblins")


def test_text_that_was_never_left_survives_a_reload(gm):
    gm.keyboard.type(" Gate\nIt creaks.")
    gm.reload()
    expect(gm.locator("#document")).to_have_value(re.compile(r"^## 1\. Gate\n+It creaks\.$"))


def test_typing_goes_on_after_a_save_and_doubles_nothing(gm):
    gm.keyboard.type(" Gate\n## 2. Well\nDry")
    save(gm)
    gm.keyboard.type(" and deep.")
    tap(gm, "Save")
    gm.reload()
    expect(gm.locator("#document")).to_have_value("## 1. Gate\n\n## 2. Well\n\nDry and deep.")


@pytest.mark.parametrize("heading", ["## 2. Well", "### 2 Well"])
@pytest.mark.parametrize("ending", ["", "\n"])
def test_a_save_leaves_the_caret_in_its_room(gm, heading, ending):
    gm.keyboard.type(f" Gate\nEmpty.\n{heading}\nEmpty.{ending}")
    save(gm)
    gm.keyboard.type("Deep.")
    expect(gm.locator("#document")).to_have_value(re.compile(r"Well\s+Empty\.\s?Deep\.$"))
