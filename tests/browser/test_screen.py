import json

from playwright.sync_api import expect

from tests.browser.table import tap

TV = {"viewport": {"width": 1920, "height": 1080}}
SCROLLS = "[innerWidth < document.body.scrollWidth, innerHeight < document.body.scrollHeight]"


def test_a_tv_follows_the_game_until_its_link_is_revoked(table):
    gm, pia = table.gm, table.player()
    gm.get_by_role("link", name="Settings", exact=True).click()
    tap(gm, "Make a link")
    link = gm.get_by_label("Link", exact=True).input_value()

    tv, heard, referrers = table.device(TV), [], set()
    tv.on("websocket", lambda socket: socket.on("framereceived", lambda each: heard.append(each)))
    tv.on("request", lambda sent: referrers.add(sent.headers.get("referer", "")))
    tv.goto(link)
    expect(tv.locator("#party")).to_contain_text("Hedda")
    table.server.load_dice(3, 17)
    pia.locator("#action-smash").click()
    tap(pia, "Roll", "#tray")
    expect(tv.locator("#latest")).to_contain_text("Mixed")
    expect(tv.locator("#offline")).to_be_hidden()
    assert len(json.loads(heard[-1])["here"]) == 2
    assert tv.evaluate(SCROLLS) == [False, False]
    assert not any("/screen/" in each for each in referrers)
    assert [cookie["name"] for cookie in tv.context.cookies()] == ["zone"]
    tv.set_viewport_size({"width": 390, "height": 844})
    assert not tv.evaluate(SCROLLS)[0]

    overlay = table.device(TV)
    overlay.goto(f"{link}?overlay")
    for ground in ("html", "body", "main"):
        expect(overlay.locator(ground)).to_have_css("background-color", "rgba(0, 0, 0, 0)")

    tap(gm, "Revoke the link")
    expect(tv.get_by_role("heading", name="The screen is off")).to_be_visible()
    expect(overlay.locator("#party")).to_have_count(0)
