from playwright.sync_api import expect

from tests.browser.table import tap


def test_deleting_leads_to_the_graveyard_though_the_sheet_learns_first_that_it_is_gone(table):
    pia = table.player()

    def slowly(route):
        pia.wait_for_timeout(700)
        route.continue_()

    pia.route("**/graveyard/", slowly)
    pia.locator('[hx-get$="/details/"]').first.click()
    pia.get_by_text("Retirement, death and more").click()
    tap(pia, "Delete", "#tray", exact=True)
    tap(pia, "Restore", "#deleted")
    expect(table.row("Hedda")).to_be_visible()


def test_a_removed_player_is_told_and_comes_back_with_what_waited(table):
    gm, pia = table.gm, table.player()
    pia.route("**/stress/**", lambda route: route.abort())
    tap(pia, "Stress 1 of 4")
    tap(gm, "Settings", role="link")
    gm.locator("li", has_text="Pia").get_by_role("button", name="Remove").click()
    expect(pia.get_by_text("A GM removed you from The Sunken Keep.")).to_be_visible()
    pia.unroute("**/stress/**")
    gm.goto(table.url + table.party)
    tap(gm, "Undo", "#log")
    expect(pia.locator(".reserves")).to_contain_text("3 left", timeout=15_000)
