from playwright.sync_api import expect

from tests.browser.table import bring, tap, tray, turn_to


def test_from_a_needle_to_a_gravestone(table):
    pia, gm = table.player(), table.gm
    otto = table.player("Otto", "Nettle")
    tap(pia, "Add armour")
    tap(pia, "Heavy armour")
    turn_to(pia, "pack")
    pia.get_by_label("Write in an item…").fill("Locket")
    pia.keyboard.press("Enter")
    turn_to(pia, "me")

    tap(gm, "Consequence")
    tray(gm).get_by_label("Cause").fill("Poison needle")
    tray(gm).get_by_role("checkbox", name="Hedda").check()
    tray(gm).get_by_role("radio", name="Critical").check()
    tap(gm, "Deal it")
    expect(pia.locator("#docket")).to_contain_text("Poison needle")
    tap(pia, "Take it", "#docket")
    expect(pia.locator(".wound.critical")).to_contain_text("Poison needle")
    tap(pia, "Dead", "#docket")

    expect(tray(pia).get_by_label("Cause of death")).to_have_value("Poison needle")
    tray(pia).get_by_role("radio", name="Nettle").check()
    tray(pia).get_by_role("checkbox", name="Locket").uncheck()
    tray(pia).get_by_role("radio", name="New character").check()
    tray(pia).get_by_label("Epitaph").fill("She opened it")
    tap(pia, "Lay to rest")
    expect(pia.get_by_role("heading", name="New character")).to_be_visible()

    turn_to(otto, "pack")
    expect(otto.locator("#belongings")).to_contain_text("Plate mail")
    expect(otto.locator("#belongings")).not_to_contain_text("Locket")
    tap(otto, "Put on")
    expect(otto.locator("#belongings")).not_to_contain_text("Plate mail")
    tap(gm, "Journal", "#tabs", role="link")
    tap(gm, "Graveyard", role="link")
    expect(gm.get_by_label("Epitaph")).to_have_value("She opened it")


def test_a_foes_condition_comes_with_no_wound(table):
    pia, gm = table.player(), table.gm
    bring(gm, "Hag", "3")
    gm.locator("[id^=strike-]").click()
    tap(gm, "It casts a spell or breathes…")
    tray(gm).get_by_label("It leaves a condition").check()
    expect(tray(gm).get_by_role("radio", name="No wound")).to_be_checked()
    expect(tray(gm).get_by_role("radio", name="Serious")).not_to_be_checked()
    tray(gm).get_by_text("It casts a spell…").click()
    tap(gm, "Hold Person")
    expect(tray(gm).get_by_label("Cause")).to_have_value("Hag: Hold Person")
    tray(gm).get_by_role("checkbox", name="Hedda").check()
    tap(gm, "Deal it")
    expect(pia.locator("#docket")).to_contain_text("Held fast, 3 turns")
    tap(pia, "Held fast", "#docket")
    expect(tray(pia)).to_contain_text("Cause Hag: Hold Person")
    tap(pia, "Take it", "#tray")
    expect(table.row("Hedda")).to_contain_text("Held fast")
    expect(table.row("Hedda")).to_contain_text("Unhurt")
