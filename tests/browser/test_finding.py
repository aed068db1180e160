"""What people look for is at most two taps from their first page, with no scrolling."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import LAPTOP, PHONE
from tests.server import Server

# The taps, and a control or words that must then be in sight.
OF_GMS = {
    "import a module": (["Prep", "Import a module"], "#file"),
    "award XP": (["Treasure", "Award XP"], "#tray .go"),
    "read the last recap": (["Journal"], "text=The gatehouse and the well"),
    "add a person": (["World"], "text=Add a person"),
    "look up a monster": (["Prep", "Monsters"], "#monster-name"),
    "invite a player": (["Settings", "Invite players"], ".qr"),
}
OF_PLAYERS = {
    "pay": (["Pack", "Pay"], "#tray .go"),
    "light a torch": (["Pack"], "role=button[name='Light Torches' i]"),
    "learn what a push does": (["Rules"], "text=Pushing a roll"),
}


@pytest.fixture(scope="module")
def signed_in(browser, tmp_path_factory):
    """Each role's first page of the demo, and the cookies that open it."""
    with Server(tmp_path_factory.mktemp("demo"), "--demo") as server:
        found = {}
        for role in ("GM", "Player"):
            with browser.new_context() as context:
                page = context.new_page()
                page.goto(server.link(role))
                page.get_by_role("button", name="Sign in").click()
                page.wait_for_selector("#bar")
                found[role] = page.url, context.storage_state()
        yield found


@pytest.mark.parametrize(
    ("role", "screen", "errands"),
    [("GM", LAPTOP, OF_GMS), ("GM", PHONE, OF_GMS), ("Player", PHONE, OF_PLAYERS)],
    ids=["a GM's laptop", "a GM's phone", "a player's phone"],
)
def test_each_errand_is_two_taps_away(browser, signed_in, role, screen, errands):
    first_page, cookies = signed_in[role]
    with browser.new_context(**screen, storage_state=cookies) as context:
        for errand, (taps, goal) in errands.items():
            page = context.new_page()
            page.goto(first_page)
            for name in taps:
                link, button = (
                    page.get_by_role(e, name=name, exact=True) for e in ("link", "button")
                )
                expect(link.or_(button).first, errand).to_be_in_viewport()
                link.or_(button).first.click()
                page.wait_for_load_state()
            expect(page.locator(goal).first, errand).to_be_in_viewport()
            page.close()
