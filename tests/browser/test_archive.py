from playwright.sync_api import expect

from tests.browser.table import tap

PORTRAY = """
from scarbook.pictures.models import Portrait
from sheets.models import Character
from tests.pictures.files import stored_image
hedda = Character.objects.latest("pk")
image = stored_image(hedda.campaign)
Portrait.objects.create(campaign=hedda.campaign, character=hedda, image=image)
"""


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("link", name=name).click()
    return started.value.path().read_bytes()


def choose(page, data):
    file = {"name": "export.json", "mimeType": "application/json", "buffer": data}
    page.get_by_label("A .json or .zip file").set_input_files(file)


def test_a_campaign_moves_in_a_file_larger_than_any_other_request(table):
    table.player()
    gm = table.gm
    gm.get_by_role("link", name="Settings").click()
    data = download(gm, "Export the campaign")
    gm.goto(table.url)
    gm.get_by_role("link", name="Import a campaign").click()
    gm.route("**/import/", lambda route: route.abort(), times=4)
    choose(gm, data)
    expect(gm.get_by_text("Look at your campaigns before you try again")).to_be_visible()
    choose(gm, data[:-20])
    expect(gm.get_by_text("The file is cut short")).to_be_visible()
    choose(gm, data + b" " * 3_000_000)
    tap(gm, "Import the campaign")
    expect(gm.locator("#former-players")).to_contain_text("Hedda was played by Pia")


def test_a_campaign_with_a_picture_moves_as_a_zip(table):
    gm = table.gm
    table.player()
    gm.get_by_role("link", name="Settings").click()
    table.server.shell(PORTRAY)
    data = download(gm, "Export the campaign")
    gm.goto(f"{table.url}/import/")
    choose(gm, data)
    expect(gm.get_by_text("1 picture")).to_be_visible()
    tap(gm, "Import the campaign")
    expect(gm.locator("#former-players")).to_be_visible()
    gm.get_by_role("link", name="Play", exact=True).click()
    expect(gm.locator("img.portrait")).to_have_js_property("naturalWidth", 40)


def test_a_chosen_file_outlasts_other_peoples_moves(table):
    pia = table.player()
    data = pia.evaluate("fetch(location.pathname + 'export/').then((answer) => answer.text())")
    otto = table.join("Otto")
    otto.get_by_role("link", name="Import from Scarbook").click()
    choose(otto, data.encode().replace(b"Hedda", b"Nettle"))
    expect(otto.get_by_role("heading", name="Nettle")).to_be_visible()
    table.join("Ada")
    expect(otto.locator("#log")).to_contain_text("Ada")
    tap(otto, "Add to the party")
    expect(otto.locator("#action-smash")).to_be_visible()
    expect(table.row("Nettle")).to_be_visible()
