"""Right-to-left names, by where the browser draws their letters."""

from playwright.sync_api import expect

from tests.browser.table import tap
from tests.browser.test_outbox import enter

LEFT_TO_RIGHT = r"""(element) => {
    const letters = [], range = new Range();
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (texts.nextNode())
        for (const { 0: letter, index } of texts.currentNode.data.matchAll(/[^\s\p{Cf}]/gu)) {
            range.setStart(texts.currentNode, index);
            range.setEnd(texts.currentNode, index + 1);
            letters.push([range.getBoundingClientRect().left, letter]);
        }
    return letters.sort(([a], [b]) => a - b).map(([, letter]) => letter).join("");
}"""
DAVID, SARAH = "דוד׳ס", "سارة"


def drawn(line):
    expect(line.first).to_be_visible()
    return line.first.evaluate(LEFT_TO_RIGHT)


def test_an_override_in_a_name_turns_no_sentence_round(table):
    gm, pia = table.gm, table.player(character="Gisla\u202e")
    tap(pia, "Add a minor wound")
    assert drawn(gm.locator("#log p", has_text="is wounded")) == "Gislaiswounded"


def test_hebrew_and_arabic_read_right_to_left_and_stay_in_their_places(table):
    gm, pia = table.gm, table.player(character=DAVID)
    enter(pia, "Name", f"{SARAH}!")
    gm.get_by_label("show edits").check()
    change = gm.locator("#log i", has_text="→")
    assert drawn(change) == f"{DAVID[::-1]}→!{SARAH[::-1]}"
    expect(pia.get_by_label("Name", exact=True)).to_have_value(f"{SARAH}!")


def test_what_waits_is_listed_in_order(table):
    pia = table.player()
    pia.context.set_offline(True)
    enter(pia, "Write in an item…", f"Orc\u202e {DAVID} 2")
    enter(pia, "Write in an item…", f"{DAVID} 2")
    pia.get_by_text("Not saved yet").click()
    lines = pia.locator("#waiting-list li")
    assert drawn(lines.first).startswith("Writeinanitem…:Orc")
    assert drawn(lines.last) == f"Writeinanitem…:2{DAVID[::-1]}"
