import pytest
from playwright.sync_api import expect

from tests.browser.table import PHONE, tap
from tests.server import Server

PAPER = {"light": "rgb(247, 243, 234)", "dark": "rgb(23, 21, 19)"}
TRANSFERS = """() => performance.getEntries().filter((each) => each.transferSize > 0)
    .map(({ name, transferSize }) => [name, transferSize])"""


@pytest.fixture(scope="module")
def demo(browser, tmp_path_factory):
    """A player's sheet, and the cookies that open it."""
    server = Server(tmp_path_factory.mktemp("demo"), "--demo")
    with server, browser.new_context() as context:
        page = context.new_page()
        page.goto(server.link("Player"))
        tap(page, "Sign in")
        expect(page.locator("#action-smash")).to_be_visible()
        yield page.url, context.storage_state()


@pytest.fixture
def phone(browser, demo):
    with browser.new_context(**PHONE, storage_state=demo[1], color_scheme="dark") as context:
        yield context.new_page()


def test_a_first_visit_is_light_and_a_later_one_is_only_html(phone, demo):
    def visit():
        phone.goto("about:blank")
        phone.goto(demo[0], wait_until="networkidle")
        return dict(phone.evaluate(TRANSFERS))

    first, later = visit(), visit()
    print(first, later)  # the manual's figures, with -s
    assert {"css", "js", "woff2"} <= {name.rpartition(".")[2] for name in first}
    assert sum(first.values()) <= 120_000
    assert list(later) == [demo[0]]


def test_every_button_that_opens_the_roll_tray_asks_ahead(phone, demo):
    phone.goto(demo[0])
    assert phone.locator("[hx-get*='/attempt/']").count() > phone.locator(".action").count()
    expect(phone.locator("[hx-get*='/attempt/']:not([data-ahead])")).to_have_count(0)


def test_the_theme_follows_the_device_until_it_is_chosen(phone, demo):
    phone.goto(demo[0])
    tap(phone, "Settings", role="link", exact=True)
    for device, choice, shown in [
        ("dark", "Light", "light"),
        ("light", "Dark", "dark"),
        ("light", "Automatic", "light"),
        ("dark", "Automatic", "dark"),
    ]:
        phone.emulate_media(color_scheme=device)
        tap(phone, choice, within="#theme")
        expect(phone.locator("#theme").get_by_role("button", pressed=True)).to_have_text(choice)
        expect(phone.locator("body")).to_have_css("background-color", PAPER[shown])
    expect(phone.get_by_role("heading", name="At the table")).to_be_visible()


def test_the_home_screen_icon_opens_the_players_sheet(phone, demo):
    phone.goto(demo[0])
    read = phone.context.new_cdp_session(phone).send("Page.getAppManifest")
    assert read["errors"] == []
    icons = [icon["url"] for icon in read["manifest"]["icons"]]
    icons.append(phone.evaluate("document.querySelector('[rel=apple-touch-icon]').href"))
    assert [phone.goto(url).headers["content-type"] for url in icons] == ["image/png"] * 4
    phone.goto(read["manifest"]["startUrl"])
    assert phone.url == demo[0]
