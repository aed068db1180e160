"""A draft comes back with the choices that were made beside it, above all its secrecy."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import tap, tray
from tests.browser.test_me_and_pack import post


def open_world(gm):
    tap(gm, "World", "#tabs", role="link")
    gm.wait_for_url("**/notes/")
    gm.wait_for_load_state()
    return gm.locator("#make-note [name=name]"), gm.locator("#make-note").get_by_label("Hidden")


def line(gm, name):
    return gm.locator("#shelf-person li").filter(has_text=name)


def test_a_hidden_name_comes_back_hidden(table):
    gm = table.gm
    name, hidden = open_world(gm)
    hidden.check()
    name.fill("Spy Four")
    tap(gm, "Treasure", "#tabs", role="link")
    open_world(gm)
    expect(name).to_have_value("Spy Four")
    tap(gm, "Add a person")
    expect(line(gm, "Spy Four")).to_contain_text("hidden", ignore_case=True)


def test_hidden_stays_as_the_gm_left_it(table):
    gm = table.gm
    name, hidden = open_world(gm)
    hidden.check()
    for spy in ("Spy One", "Spy Two"):
        name.fill(spy)
        name.press("Enter")
        expect(line(gm, spy)).to_contain_text("hidden", ignore_case=True)
    gm.reload()
    expect(hidden).to_be_checked()
    hidden.uncheck()
    gm.reload()
    expect(hidden).not_to_be_checked()


@pytest.mark.parametrize(
    ("opener", "draft", "secrecy"),
    [
        ("Add foes", "#add-foe [name=name]", "[name=hidden]"),
        ("Add foes", "#paste textarea", "[name=score_hidden]"),
        ("Turns", "#remind [name=words]", "[name=secret]"),
        ("Dice", "#fortune [name=words]", "[name=secret]"),
    ],
)
def test_a_trays_draft_comes_back_with_its_secrecy_and_takes_it_along(
    table, opener, draft, secrecy
):
    gm = table.gm
    field, tick = tray(gm).locator(draft), tray(gm).locator(secrecy)

    def reopen():
        gm.goto(table.url + table.party)
        tap(gm, opener)
        expect(field).to_be_visible()

    post(gm, "turns/next/")  # which puts the turns on Play
    reopen()
    field.fill("The traitor")
    tick.check()
    reopen()
    expect(field).to_have_value("The traitor")
    table.player()  # the page and its tray are redrawn
    expect(table.row("Hedda")).to_be_visible()
    expect(tick).to_be_checked()
    field.fill("")
    reopen()
    expect(tick).not_to_be_checked()


@pytest.mark.gm_away
def test_a_new_character_keeps_its_choices_with_its_name(table):
    page = table.join("Pia")
    page.get_by_label("Character’s name").fill("Wren")
    page.get_by_label("Alignment").select_option(index=1)
    alignment = page.get_by_label("Alignment").input_value()
    page.get_by_text("type in an existing character").click()
    page.get_by_label("Lore").fill("16")
    page.get_by_role("combobox", name="Class").select_option("magic-user")
    page.get_by_label("Level").fill("3")
    page.reload()
    expect(page.get_by_label("Alignment")).to_have_value(alignment)
    page.get_by_text("type in an existing character").click()
    expect(page.locator("#class-terms")).to_have_text("+10% XP with Lore 16.")
    tap(page, "Make the sheet")
    expect(page.locator("#details")).to_have_text("Magic-user, level 3")


def test_hidden_holds_for_a_page_that_is_made_from_a_search(table):
    gm = table.gm
    _name, hidden = open_world(gm)
    hidden.check()
    gm.goto(f"{table.url}{table.party}search/?q=Lich")
    expect(hidden).to_be_checked()
