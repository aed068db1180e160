import pytest
from playwright.sync_api import expect

from tests.browser.table import PHONE, set_by_hand, tap, tray


def test_a_gm_makes_a_campaign_and_a_player_types_in_a_character(table):
    gm = table.gm
    gm.get_by_role("link", name="Scarbook").click()
    gm.get_by_label("Campaign name").fill("The Drowned Abbey")
    tap(gm, "Create campaign")
    tap(gm, "Invite players", role="link")
    table.invite = gm.get_by_label("Link", exact=True).input_value()
    tap(gm, "Play", "#tabs", role="link")
    pia = table.join("Pia")
    pia.get_by_label("Character’s name").fill("Hedda")
    pia.get_by_text("type in an existing character").click()
    pia.get_by_role("combobox", name="Class").select_option(label="Dwarf")
    pia.get_by_label("Level").fill("3")
    tap(pia, "Make the sheet")
    expect(pia.locator("#action-smash")).to_be_visible()
    expect(table.row("Hedda")).to_contain_text("Dwarf 3")


def test_join_create_roll_fail_to_resist_take_a_wound_and_undo(table):
    gm, pia = table.gm, table.join("Pia")  # the first tap
    table.server.load_dice(*[2] * 3, *[5] * 3, *[3] * 18)
    pia.get_by_label("Character’s name").fill("Hedda")
    tap(pia, "Roll the scores")
    for pair, left in [(("Smash", "Skirmish"), "1 swap left"), (("Skirmish", "Lore"), "no swap")]:
        for action in pair:
            pia.get_by_role("checkbox", name=action).click()
        expect(pia.get_by_text(left)).to_be_visible()
    tap(pia, "Fighter")
    expect(pia.locator("#main h1")).to_have_count(1)
    expect(pia.get_by_role("button", name="Dwarf")).to_have_count(0)
    tap(pia, "15 Smash")
    table.server.load_dice(7, 18, 3)
    tap(pia, "Roll", "#tray", exact=True)  # the ninth
    expect(tray(pia)).to_contain_text("Mixed")
    expect(table.row("Hedda")).to_contain_text("Open")

    tap(pia, "Resist", "#tray")
    expect(tray(pia)).to_contain_text("Save fails")
    expect(tray(pia).get_by_role("button", name="Re-roll")).to_be_visible()
    tap(pia, "Take it", "#tray")
    tray(pia).get_by_label("Serious wound").fill("Clawed ribs")
    tap(pia, "Done")
    expect(table.row("Hedda").locator(".hurt")).to_contain_text("Clawed ribs")
    expect(table.row("Hedda")).not_to_contain_text("Open")

    gm.locator("#log .entry", has_text="takes the consequence").get_by_label("Undo").click()
    tap(gm, "Undo all 2")
    expect(table.row("Hedda")).to_contain_text("Unhurt")
    expect(gm.locator("#log .undone:visible")).to_contain_text("takes the consequence")
    expect(pia.locator("#docket")).to_contain_text("Re-roll")


@pytest.mark.gm_away
def test_the_first_screen_holds_the_whole_game_even_with_a_consequence_open(table):
    pia = table.player(level=9)
    tap(pia, "Add armour")
    tap(pia, "Heavy armour")
    table.server.load_dice(20, 20)
    tap(pia, "Smash")
    tap(pia, "Roll", "#tray", exact=True)
    tap(pia, "Decide later")
    last_action, docket = (pia.locator(each).bounding_box() for each in ("#action-lore", "#docket"))
    assert last_action["y"] + last_action["height"] <= docket["y"]
    assert pia.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, 390]


def test_a_double_tap_rolls_once_and_presses_nothing_on_the_card(table):
    pia = table.player()
    table.server.load_dice(20, 20)
    tap(pia, "Smash")
    pia.locator("#roll").dblclick(delay=60)
    expect(tray(pia)).to_contain_text("Open consequence")
    expect(table.gm.locator("#log .dice")).to_have_count(1)


@pytest.mark.gm_away
def test_a_roll_by_keyboard_and_back_closes_the_tray(table):
    pia = table.player()
    sheet = pia.url
    pia.locator("#action-climb").press("Enter")
    expect(pia.locator("#roll")).to_be_focused()
    pia.keyboard.press("Enter")
    expect(tray(pia).locator(".verdict")).to_be_visible()
    pia.go_back()
    expect(tray(pia)).to_be_hidden()
    expect(pia.locator("#action-climb")).to_be_focused()
    assert pia.url == sheet


@pytest.mark.gm_away
def test_the_odds_follow_the_choices_and_a_refusal_keeps_them(table):
    pia = table.player()
    tap(pia, "Smash")
    pia.get_by_label("A few words").fill("through the door")
    set_by_hand(pia)
    pia.get_by_role("textbox", name="Opposing score").fill("18")
    expect(pia.locator("#odds")).to_contain_text("Clean 7%")
    pia.get_by_role("textbox", name="Opposing score").fill("99")
    tap(pia, "Roll", "#tray", exact=True)
    expect(tray(pia).get_by_role("alert")).to_contain_text("Opposing score")
    expect(pia.get_by_label("A few words")).to_have_value("through the door")


@pytest.mark.gm_away
def test_moving_to_another_device(table):
    pia = table.player()
    pia.goto(f"{table.url}/account/")
    tap(pia, "Use another device")
    tablet = table.device(PHONE)
    tablet.goto(pia.get_by_label("Link", exact=True).input_value())
    tap(tablet, "Sign in")
    expect(tablet.get_by_label("Name", exact=True)).to_have_value("Hedda")
