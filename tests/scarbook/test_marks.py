"""Every answer of the real server says whose it is."""

import re

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.devices import Device
from tests.server import Server


@pytest.fixture(scope="module")
def greta(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("marks")) as server:
        greta = Device(server)
        greta.post(server.link("Create the first account").removeprefix(server.url), name="Greta")
        yield greta


def mark_of(device):
    return re.search(r'data-server="(\w+)"', device.get("/").text)[1]


def test_every_kind_of_answer_bears_the_pages_mark(greta):
    answers = [
        greta.get("/static/icon.svg"),
        greta.get("/rules"),
        greta.ask("POST", "/", "a=b", {"Content-Type": "text/plain; charset=utf-7"}),
        greta.ask("POST", "/", "a=b"),
        greta.get("/nowhere/"),
        greta.ask("POST", "/", "a" * (2**20 + 1)),
    ]
    assert [each.status for each in answers] == [200, 301, 400, 403, 404, 413]
    assert {each.headers["Scarbook-Server"] for each in answers} == {mark_of(greta)}


def test_the_socket_refuses_a_page_of_another_server(greta):
    party, url = greta.post("/", name="The Sunken Keep").headers["Location"], greta.server.url

    def socket(mark):
        address = f"{url.replace('http', 'ws')}{party}live/?server={mark}"
        return connect(address, origin=url, additional_headers={"Cookie": greta.cookie}, proxy=None)

    with socket(mark_of(greta)) as ours:
        assert "at" in ours.recv(30)
    with pytest.raises(InvalidStatus):
        socket("another")
