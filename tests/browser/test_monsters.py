from playwright.sync_api import expect

from tests.browser.table import bring, tap, tray


def test_a_mistyped_monster_is_put_right_and_its_special_attack_is_ready(table):
    gm = table.gm
    table.player("Pia", "Hedda")
    tap(gm, "Add foes")
    gm.get_by_label("Who, and how many").fill("1d6 gouls")
    tap(gm, "Add", "#tray", exact=True)
    expect(tray(gm)).to_contain_text("Neither your bestiary nor B/X has “Gouls”")
    table.server.load_dice(3)
    tap(gm, "Ghoul", "#tray")
    expect(gm.locator(".band button.figure")).to_have_count(3)

    gm.locator(".band").get_by_role("button", name="Ghoul").first.click()
    tray(gm).get_by_text("Edit", exact=True).click()
    tray(gm).get_by_label("HD", exact=True).fill("3+1")
    gm.keyboard.press("Enter")
    expect(tray(gm).get_by_label("Hits", exact=True)).to_have_value("3")
    gm.locator("#foe-special-attacks summary").click()
    tap(gm, "Charm", "#tray")
    expect(gm.locator("#foe-special-attacks summary")).to_contain_text("Charm")
    tap(gm, "Done", "#tray")

    tap(gm, "To blows")
    gm.locator(".band [id^=strike]").click()
    tray(gm).locator("[hx-get*='consequences']").click()
    expect(gm.get_by_label("Condition", exact=True)).to_have_value("Paralysed")
    expect(gm.get_by_label("For how long")).to_have_value("2d4")
    tap(gm, "Charm", "#tray")
    expect(gm.get_by_label("Condition", exact=True)).to_have_value("Charmed")
    expect(tray(gm).locator("[name=save_with]")).to_have_value("spells")


def test_a_wight_is_read_and_the_party_learns_what_harms_it(table):
    gm, pia = table.gm, table.player("Pia", "Hedda")
    bring(gm, "2 wights")
    expect(pia.locator("#in-fight")).to_contain_text("Wight")
    expect(gm.locator(".band")).to_contain_text("Only silver or magic")
    expect(pia.locator("body")).not_to_contain_text("silver or magic")

    gm.locator(".band .title").click()
    expect(tray(gm).locator(".foe-card")).to_contain_text("A withered corpse")
    expect(tray(gm).get_by_label("Speed")).to_be_hidden()
    tray(gm).get_by_text("Edit", exact=True).click()
    tray(gm).get_by_label("Speed").fill("a slow walk")
    tray(gm).get_by_text("Edit", exact=True).click()
    expect(tray(gm).locator(".foe-card")).to_contain_text("a slow walk")
    tap(gm, "Done", "#tray")

    gm.locator(".band button.figure").first.click()
    tap(gm, "No harm", ".band")
    expect(pia.locator("#in-fight")).to_contain_text("Only silver or magic")
    expect(gm.locator(".band")).to_contain_text("The party knows")
