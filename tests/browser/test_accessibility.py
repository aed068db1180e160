import json

from axe_playwright_python.base import AXE_SCRIPT

from tests.browser.tour import Tour
from tests.server import Server

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# A theme changes colours alone, so the second one needs only the rules that look at them.
COLOURS = ["color-contrast", "link-in-text-block"]
# Tall, so that no control happens to lie half under a phone's fixed bars.
SCREENS = [{"width": 1280, "height": 800}, {"width": 390, "height": 3000}]

# axe's time grows with the page. A row whose markup it has seen in the same place at this width
# is taken out meanwhile, and a screen that has no new markup at all is passed over.
THIN_OUT = """(known) => {
    const seen = new Set(JSON.parse(known)), fresh = [];
    const scope = document.querySelector('#tray[open]') ?? document.body;
    const mark = (node) =>
        [node.tagName, node.getAttribute('class'), node.getAttributeNames()].join();
    function isNew(node) {
        const marks = new Set([node, ...node.querySelectorAll('*')].map(mark));
        const shape = [innerWidth, mark(node.parentNode), ...marks].join();
        const hash = [...shape]
            .reduce((sum, letter) => (sum * 31 + letter.charCodeAt()) % 2 ** 47, 0);
        return !seen.has(hash) && seen.add(hash) && fresh.push(hash);
    }
    if (!isNew(scope)) return [];
    const rows = [...scope.querySelectorAll('li, tbody > tr')].filter((row) => !isNew(row));
    const behind = document.querySelectorAll('body:has(#tray[open]) > :is(main, section, aside)');
    window.takenOut = [...rows.filter((row) => row.previousElementSibling), ...behind]
        .map((node) => [node, new Comment()]);
    takenOut.forEach(([node, place]) => node.replaceWith(place));
    return fresh;
}"""
RESTORE = "takenOut.reverse().forEach(([node, place]) => place.replaceWith(node))"
CHECK = """async (runOnly) => {
    const scope = document.querySelector('#tray[open]') ?? document;
    const options = { runOnly, resultTypes: ['violations'], preload: false };
    const { violations } = await axe.run(scope, options);
    return violations.flatMap(({ id, nodes }) => nodes.map(
        (node) => `${id}: ${node.html.slice(0, 150)} ${node.failureSummary}`));
}"""


def violations(page, known):
    fresh = page.evaluate(THIN_OUT, json.dumps(known))
    if not fresh:
        return
    known += fresh
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    for theme, rules in (("light", WCAG_22_AA), ("dark", COLOURS)):
        page.emulate_media(color_scheme=theme)
        for found in page.evaluate(CHECK, rules):
            yield f"{theme}: {found}"
    page.evaluate(RESTORE)


def test_no_page_or_tray_breaks_wcag_or_logs_an_error(browser, tmp_path):
    found, known, widths = [], [], {}
    with Server(tmp_path, "--demo") as server:
        tour = Tour(browser, server, reduced_motion="reduce")
        for turn, (name, page) in enumerate(tour):
            # Widths alternate, and what both the GM and a player can see is seen at both.
            place = name.partition("-")[2]
            widths[place] = not widths.get(place, turn % 2)
            page.set_viewport_size(SCREENS[widths[place]])
            found += [f"{name}, {each}" for each in violations(page, known)]
    assert not found, "\n".join(found)
    assert tour.errors == []
    assert tour.missed == set(), "The tour found no way to these."


def test_the_check_finds_a_fault_in_the_last_row_and_in_the_dark_alone(browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.set_content("""<html lang="en"><title>Faults</title>
            <style>@media (prefers-color-scheme: dark) { p { color: #eee } }</style>
            <p>Faint</p><ul><li>One<li>Two<li><button></button></ul>""")
        found = [each.split(": ")[:2] for each in violations(page, [])]
    assert found == [["light", "button-name"], ["dark", "color-contrast"]]
