"""Coming from paper, and going back to it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import tap


def pages(page):
    pdfs = (page.pdf(format=size) for size in ("A4", "Letter"))
    return [len(re.findall(rb"/Type\s*/Page\b", pdf)) for pdf in pdfs]


def assert_one_page(page):
    expect(page.locator(".paper")).to_be_visible()
    page.evaluate("document.fonts.ready")
    assert pages(page) == [1, 1]
    foot, edge = (page.locator(each).bounding_box() for each in (".paper > footer", ".paper"))
    margin = 37  # 10 mm
    assert foot["y"] + foot["height"] <= edge["y"] + edge["height"] - margin


def assert_runs_on_uncut(page):
    expect(page.locator(".paper")).to_be_visible()
    assert min(pages(page)) > 1
    assert not page.locator(".paper :is(h1, h2, p, dt, th, td, li, .words)").evaluate_all(
        "all => all.filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.innerText)"
    )


def test_printouts_fit_both_sizes_of_paper(table):
    gm = table.gm
    campaign = re.search(r"/c/(\d+)/", gm.url)[1]
    # In a process of its own, since this one's Django has another database.
    script = f"from tests.crowded import crowd; print(crowd({campaign}, 13).get_absolute_url())"
    gm.goto(table.url + table.server.shell(script))
    gm.get_by_role("link", name="Print", exact=True).click()
    assert_runs_on_uncut(gm)
    printouts = {gm.url: assert_runs_on_uncut}
    links = {"Print the party": assert_runs_on_uncut, "Print a blank sheet": assert_one_page}
    for link, check in links.items():
        gm.goto(f"{table.url}/c/{campaign}/table/")
        gm.get_by_role("link", name=link).click()
        check(gm)
        printouts[gm.url] = check
    for rules in (f"/c/{campaign}/rules/full/", "/rules/"):
        gm.goto(table.url + rules)
        assert set(pages(gm)) <= {1, 2}

    gm.get_by_role("button", name="Italiano").click()
    try:
        expect(gm.get_by_role("heading", name="Il tiro azione")).to_be_visible()
        assert set(pages(gm)) <= {1, 2}
        for address, check in printouts.items():
            gm.goto(address)
            expect(gm.get_by_role("button", name="Stampa")).to_be_visible()
            check(gm)
    finally:  # other tests share this person
        gm.goto(f"{table.url}/rules/")
        gm.get_by_role("button", name="Come il browser").click()
        expect(gm.get_by_role("heading", name="The action roll")).to_be_visible()


@pytest.mark.gm_away
def test_classic_abilities_fill_scores_that_can_be_changed(table):
    page = table.join("Pia")
    page.get_by_label("Character’s name").fill("Wren")
    page.get_by_text("type in an existing character").click()
    page.get_by_text("six classic abilities").click()
    for key, score in {"str": 15, "int": 9, "wis": 8, "dex": 12, "con": 12}.items():
        page.locator(f"[name={key}]").fill(str(score))
    tap(page, "Suggest actions")
    expect(page.locator("#refusal-cha")).to_contain_text("Charisma")
    with page.expect_response(lambda response: "level=2" in response.url):
        page.get_by_label("Level").fill("2")
    expect(page.locator("#refusal-cha")).to_be_visible()
    page.get_by_label("Charisma").fill("11")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Smash")).to_have_value("14")
    page.reload()
    page.get_by_text("type in an existing character").click()
    page.get_by_label("Lore").fill("17")
    tap(page, "Make the sheet")
    expect(page.locator("#action-climb")).to_contain_text("15")
    expect(page.locator("#action-lore")).to_contain_text("17")
