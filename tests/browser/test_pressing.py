"""A control shows in the next frame that it was pressed, before any answer."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import bring, set_by_hand, tap

# Notes whether the control looks different in the first frame after the event.
NEXT_FRAME = """(control, name) => {
    const look = () => getComputedStyle(control).boxShadow;
    const before = look();
    window.felt = new Promise((resolve) => addEventListener(name, () =>
        requestAnimationFrame(() => resolve(look() !== before)), { capture: true, once: true }));
}"""
# Presses each control in sight, and names those that look as before or that move anything.
PRESS_ALL = """() => {
    const kinds = "a[href], button:enabled, summary, .chip, .tick";
    const controls = [...document.querySelectorAll(kinds)].filter((each) => each.checkVisibility());
    const places = () => JSON.stringify(controls.map((each) => each.getBoundingClientRect()));
    const faulty = controls.filter((control) => {
        const before = [getComputedStyle(control).boxShadow, places()];
        const inside = control.querySelector("[type=radio], [type=checkbox]") ?? control;
        inside.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
        return getComputedStyle(control).boxShadow === before[0] || places() !== before[1];
    });
    return [controls.length, faulty.map((each) => each.outerHTML)];
}"""


def touch(page, control):
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    devtools = page.context.new_cdp_session(page)
    finger = {"x": box["x"] + 10, "y": box["y"] + 10}
    devtools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    return devtools


def hold_the_mouse(page, control):
    control.hover()
    page.mouse.down()


def hold(key):
    def on(page, control):
        control.focus()
        page.keyboard.down(key)

    return on


@pytest.mark.gm_away
@pytest.mark.parametrize(
    ("event", "press"),
    [
        ("pointerdown", touch),
        ("pointerdown", hold_the_mouse),
        ("keydown", hold("Space")),
        ("keydown", hold("Enter")),
        ("keydown", lambda page, control: page.keyboard.down("f")),
    ],
    ids=["touch", "mouse", "space", "enter", "shortcut"],
)
def test_a_press_shows_in_the_next_frame(table, event, press):
    pia = table.player()
    pia.emulate_media(reduced_motion="reduce")
    pia.route("**/dice/**", lambda route: None)
    pia.locator("#dice").evaluate(NEXT_FRAME, event)
    press(pia, pia.locator("#dice"))
    assert pia.evaluate("felt")


def test_every_control_shows_a_press_without_moving_anything(table):
    gm, pia = table.gm, table.player()
    bring(gm, "Goblin", "1")
    expect(pia.locator("#in-fight")).to_contain_text("Goblin")
    tap(pia, "Smash")
    set_by_hand(pia)
    expect(gm.locator(".intent")).to_contain_text("Smash")
    for page in (gm, pia):
        expect(page.locator("[data-pressed]")).to_have_count(0)
        pressed, faulty = page.evaluate(PRESS_ALL)
        assert pressed > 20
        assert faulty == []


@pytest.mark.gm_away
@pytest.mark.parametrize("end", ["touchEnd", "touchCancel"])
def test_the_mark_goes_when_the_finger_lifts_or_scrolls(table, end):
    pia = table.player()
    devtools = touch(pia, pia.locator("#dice"))
    expect(pia.locator("[data-pressed]")).to_have_count(1)
    devtools.send("Input.dispatchTouchEvent", {"type": end, "touchPoints": []})
    expect(pia.locator("[data-pressed]")).to_have_count(0)


def test_a_sheet_that_is_read_only_shows_no_press(table):
    pia, otto = table.player(), table.player("Otto", "Nettle")
    otto.goto(pia.url)
    touch(otto, otto.locator("#action-smash"))
    otto.evaluate("new Promise(requestAnimationFrame)")
    assert otto.locator("[data-pressed]").count() == 0
