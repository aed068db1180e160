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
