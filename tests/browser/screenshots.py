"""Run by `scripts/screenshots`."""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.table import LAPTOP, PHONE, tap
from tests.server import ROOT, Server

PICTURES = ROOT / "docs" / "pictures"

with (
    tempfile.TemporaryDirectory() as folder,
    Server(Path(folder), "--demo") as server,
    sync_playwright() as playwright,
):
    browser = playwright.chromium.launch(
        executable_path=shutil.which("chromium") or shutil.which("chromium-headless-shell")
    )
    gm, player = browser.new_page(**LAPTOP), browser.new_page(**PHONE)
    for page, role in ((player, "Player"), (gm, "GM")):
        page.goto(server.link(role))
        tap(page, "Sign in")
    gm.wait_for_selector(".presence.here")
    gm.screenshot(path=PICTURES / "party.png")
    player.screenshot(path=PICTURES / "sheet.png")
    tap(player, "Clawed ribs")
    player.wait_for_timeout(300)
    player.screenshot(path=PICTURES / "card.png")
    tap(gm, "unopposed")
    gm.screenshot(path=PICTURES / "fight.png")
