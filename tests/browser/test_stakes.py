from collections import Counter

from playwright.sync_api import expect

from tests.browser.table import SETTLING, bring, set_by_hand, tap, tray

CLEAN, FAIL = (1, 20), (20, 1)


def test_a_round_against_a_boss_in_which_the_gm_changes_two_rolls_stakes(table):
    gm = table.gm
    players = [table.player(f"Player {n}", f"Hero {n}") for n in range(6)]
    bring(gm, "troll")
    bring(gm, "4 goblins")
    taps = Counter()

    def counted(page, name, within, role="button", **options):
        taps["gm" if page is gm else "players"] += 1
        within.get_by_role(role, name=name, **options).first.click()

    told = {0: ("Extra", "Extra effect: breaks its guard"), 1: ("Minor", "a minor wound")}
    for number, page in enumerate(players):
        row = table.row(f"Hero {number}")
        counted(page, "Smash", page)
        expect(tray(page)).to_contain_text("Grave consequence: a critical wound")
        if number >= 2:
            counted(page, "Goblins", tray(page), role="radio")
            expect(row.locator(".intent")).to_contain_text("Goblins")
        else:
            expect(row.locator(".intent")).to_contain_text("Troll")
            counted(gm, told[number][0], row)
            expect(tray(page)).to_contain_text(told[number][1])
            expect(row.locator(".intent")).to_contain_text(
                ["breaks its guard", "wounds it"][number]
            )
        table.server.load_dice(*(FAIL if number == 1 else CLEAN))
        counted(page, "Roll", tray(page), exact=True)
        expect(tray(page).locator(".verdict")).to_be_visible()
        expect(row.locator(".intent")).to_be_hidden()
    counted(players[1], "Take it", tray(players[1]))
    expect(table.row("Hero 1").locator(".minor")).to_contain_text("Troll")
    expect(gm.locator("#log")).to_contain_text("Breaks its guard")

    counted(gm, "1 unopposed", gm)
    counted(gm, "Hero 5", tray(gm))
    expect(tray(players[5])).to_be_hidden()
    players[5].wait_for_timeout(SETTLING)
    table.server.load_dice(20)
    counted(players[5], "Resist", players[5].locator("#docket"))
    expect(gm.locator(".strikes")).to_have_count(0)
    counted(gm, "Next round", gm)
    expect(players[0].locator("#in-fight")).to_contain_text("Round 2")
    print(dict(taps))
    assert taps.total() <= 32
    assert taps["gm"] <= 8


def test_what_a_player_means_to_do_shows_only_while_their_tray_is_open(table):
    gm, pia = table.gm, table.player()
    intent = table.row("Hedda").locator(".intent")
    entries = gm.locator("#log .entry").count()
    tap(pia, "Climb")
    pia.get_by_label("A few words").fill("up the <b>chain</b>")
    expect(intent).to_contain_text("up the <b>chain</b>")
    gm.reload()
    expect(intent).to_contain_text("Climb")
    tap(gm, "Grave", ".intent")
    expect(tray(pia)).to_contain_text("Grave consequence: a critical wound")
    tap(pia, "Close", "#tray")
    expect(intent).to_be_hidden()
    tap(pia, "Climb")
    expect(intent).to_contain_text("Climb")
    pia.close()
    expect(intent).to_be_hidden()
    assert gm.locator("#log .entry").count() == entries


def test_stakes_that_the_gm_set_wait_for_their_roll(table):
    gm, pia = table.gm, table.player()
    at_stake = tray(pia).locator("#at-stake")
    tap(pia, "Climb")
    set_by_hand(pia)
    tap(pia, "Minor", "#danger", role="radio")
    tap(gm, "Grave", ".intent")
    tap(gm, "Extra", ".intent")
    expect(at_stake).to_contain_text("Extra effect")
    expect(at_stake).to_contain_text("Grave consequence")
    tap(pia, "Close", "#tray")
    tap(pia, "Sneak")
    expect(at_stake).to_contain_text("Risky consequence")
    tap(pia, "Close", "#tray")
    pia.reload()
    tap(pia, "Climb")
    expect(at_stake).to_contain_text("Grave consequence")
    expect(gm.locator(".intent").get_by_role("button", pressed=True)).to_have_text(
        ["Extra", "Grave"]
    )
    table.server.load_dice(1, 1)
    tap(pia, "Roll", "#tray", exact=True)
    expect(tray(pia)).to_contain_text("Consequence: Grave")
    tap(pia, "Done", "#tray")
    tap(pia, "Climb")
    expect(at_stake).to_contain_text("Risky consequence")


def test_sleep_stops_goblins_and_a_condition_shows_everywhere(table):
    gm, pia = table.gm, table.player("Pia", "Mira", "Magic-user")
    bring(gm, "5 goblins")
    tap(pia, "Prepare spells")
    tap(pia, "Sleep", "#tray")
    tap(pia, "Done", "#tray")
    tap(pia, "Cast Sleep")
    table.server.load_dice(1, 2, 1, 1, 1, 1)
    tap(pia, "Cast", "#tray", exact=True)
    expect(gm.locator(".band .lasting")).to_have_text("3× Asleep 4 turns")
    expect(gm.locator(".strikes")).to_have_text("2 unopposed…")
    tap(pia, "or conditions")
    tap(pia, "A passing condition…", "#tray")
    pia.get_by_label("For how long").fill("1")
    tap(pia, "Blinded", "#tray")
    expect(table.row("Mira").locator(".lasting")).to_have_text("Blinded 1 round")
    tap(gm, "Next round")
    expect(pia.locator("#news")).to_contain_text("Blinded ends for Mira")
    expect(pia.locator("#conditions")).to_have_count(0)
