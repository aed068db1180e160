"""Getting in, and keeping secrets, as people do it."""

import json
import re

from playwright.sync_api import expect

from tests.browser.table import PHONE, tap, tray
from tests.devices import Device

SMALL = PHONE | {"viewport": {"width": 320, "height": 480}}


def test_a_lost_phone_is_replaced_by_a_code_in_an_app_without_an_address_bar(table):
    lost, gm, new = table.player(), table.gm, table.device(PHONE)
    gm.goto(f"{table.url}{table.party}table/")
    tap(gm, "Lost phone")
    new.goto(table.invite)
    tap(new, "Sign in with a code", role="link")
    new.get_by_label("Code or link").fill(tray(gm).locator(".code").inner_text().lower())
    tap(new, "Continue")
    tap(new, "Take the seat")
    expect(new).to_have_title(re.compile("Hedda"))
    expect(lost).not_to_have_title(re.compile("Hedda"))


def test_a_refused_form_shows_its_message_without_scrolling(table):
    phone = table.player()
    phone.set_viewport_size(SMALL["viewport"])
    for path, typed in [
        ("/account/", {"New password": "short"}),
        ("/", {"Campaign name": " "}),
        ("/sign-in/", {"Code or link": "AAAA-AAAA"}),
        ("/sign-in/", {"Sign-in name": "nobody", "Password": "wrong"}),
    ]:
        phone.goto(table.url + path)
        for label, value in typed.items():
            phone.get_by_label(label).fill(value)
        if "Password" in typed:
            phone.get_by_label("Sign out all the same").check()
        phone.get_by_label(label).press("Enter")
        expect(phone.get_by_role("alert")).to_be_in_viewport(ratio=1)


def test_one_choice_hides_foes_by_every_way_in(table):
    gm, pia = table.gm, table.player()
    greta = Device(table.server, table.server.host_cookies)
    greta.do(f"{table.party}encounters/add/", name="Crypt")
    crypt = re.search(r'id="encounter-(\d+)"', greta.get(f"{table.party}foes/").text)[1]
    greta.do(f"{table.party}foes/add/", name="Wight", to=crypt)
    greta.do(f"{table.party}foes/add/", name="Ogre", to="bestiary")

    def paste():
        gm.get_by_label("Stat blocks from a module").fill("Ghoul: HD 2, ML 9")
        tap(gm, "Read them")
        tap(gm, "Add them")

    def name():
        gm.get_by_label("Who, and how many").fill("Bandit")
        tap(gm, "Add", "#tray", exact=True)

    ways = {
        "Wight": lambda: tap(gm, "Crypt", "#tray"),
        "Ogre": lambda: tap(gm, "Ogre", "#tray"),
        "Ghoul": paste,
        "Bandit": name,
    }
    for foe, add in ways.items():
        gm.locator("[hx-get*='foes/new/']:visible").first.click()
        tray(gm).get_by_label("Hidden").check()
        tray(gm).get_by_label("Hide its numbers").check()
        add()
        expect(tray(gm)).to_be_hidden()
        expect(gm.locator(".scene")).to_contain_text(foe)
    pia.goto(table.url + table.party)
    assert not [foe for foe in ways if foe in pia.content()]
    rows = json.loads(greta.get(f"{table.party}export/").text)["rows"]["foes.foe"]
    assert [each["score_hidden"] for each in rows if each["place"] == "scene"] == [True] * 4


def test_the_gm_rolls_from_the_log_in_the_open_or_in_secret(table):
    gm, pia = table.gm, table.player()
    box = gm.get_by_label("A remark, or dice")
    box.fill("3d8")
    tap(gm, "In secret", "#remark")
    expect(gm.locator(".entry.secret")).to_contain_text("3d8")
    expect(box).to_have_value("")
    box.fill("2d12")
    box.press("Enter")
    pia.goto(f"{table.url}{table.party}log/")
    expect(pia.locator("#log")).to_contain_text("2d12")
    expect(pia.locator("#log")).not_to_contain_text("3d8")


def test_a_seat_that_was_let_in_is_live_until_its_player_shuts_it_out(table):
    old, new = table.player(), table.device(PHONE)
    new.goto(table.invite)
    tap(new, "Pia Hedda")
    tap(table.gm, "Let in")
    expect(new).to_have_title(re.compile("Hedda"))
    expect(table.row("Hedda").locator(".presence")).to_have_class(re.compile("here"))
    old.goto(f"{table.url}/account/")
    expect(table.row("Hedda").locator(".presence")).to_have_class(re.compile("here"))
    tap(old, "Shut it out")
    expect(new).not_to_have_title(re.compile("Hedda"))


def test_a_waiting_phone_hears_that_it_was_turned_away(table):
    phone = table.device(PHONE)
    phone.goto(table.invite)
    tap(phone, "Greta GM")
    tap(table.gm, "Turn away")
    expect(phone.get_by_role("alert")).to_contain_text("did not let this device in")
