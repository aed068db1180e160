from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import chromium
from tests.browser.table import HOST, Table
from tests.server import Server


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker("browser")
            if hasattr(item.module, "Tour"):
                item.add_marker("tour")


@pytest.fixture(scope="package")
def browser():
    # Not for the whole session: Django refuses queries while Playwright's event loop runs.
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def running_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        server.host_cookies = None
        yield server


@pytest.fixture
def server(browser, running_server):
    """One for all of a worker's tests, each of which makes its own campaign."""
    server = running_server
    if server.host_cookies is None:
        host = browser.new_page()
        host.goto(server.link("Create the first account").replace("127.0.0.1", HOST))
        host.get_by_label("Your name").fill("Greta")
        host.get_by_role("button").click()
        expect(host.get_by_role("heading", name="Your campaigns")).to_be_visible()
        server.host_cookies = {each["name"]: each["value"] for each in host.context.cookies()}
        host.close()
    return server


@pytest.fixture
def table(request, browser, server):
    """A new campaign, with its GM at a laptop."""
    table = Table(browser, server, gm_away=request.node.get_closest_marker("gm_away"))
    yield table
    table.close()
    assert table.errors == []
    assert "Traceback" not in server.output
