"""One real server with its limits on: sockets, slow and large requests, and the host's commands."""

import asyncio
import re
import select
import socket
import threading
from contextlib import ExitStack, suppress
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

import pytest
import uvicorn
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from scarbook import asgi
from scarbook.serving import bodies, connections
from tests.server import Server, run

MB = 2**20


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    env = {"SCARBOOK_RATE_LIMITS": "0.2", "SCARBOOK_CREATORS": "allowed"}
    with Server(tmp_path_factory.mktemp("crowded"), "--demo", env=env) as server:
        yield server
    assert "Traceback" not in server.output


def command(server, *arguments):
    return run(*arguments, "--data", server.data)


class Browser:
    def __init__(self, server, link=None):
        self.server, self.jar = server, SimpleCookie()
        if link:
            path = urlsplit(link.strip()).path
            self.ask(path)
            assert self.ask(path, {}).status == 302

    @property
    def headers(self):
        cookies = {name: each.value for name, each in self.jar.items()}
        return {
            "Cookie": "; ".join(map("=".join, cookies.items())),
            "X-CSRFToken": cookies.get("csrftoken", ""),
            "Content-Type": "application/x-www-form-urlencoded",
        }

    def ask(self, path, form=None):
        line = HTTPConnection("127.0.0.1", self.server.port, timeout=20)
        line.request("GET" if form is None else "POST", path, urlencode(form or {}), self.headers)
        response = line.getresponse()
        response.text = response.read().decode()
        line.close()
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.jar.load(cookie)
        return response

    def another(self):
        page = self.ask("/account/another-device/", {}).text
        return Browser(self.server, re.search(r"/sign-in/[\w-]{22}/", page)[0])

    def listen(self, path="/c/1/live/"):
        url = self.server.url
        return connect(
            url.replace("http", "ws") + path,
            origin=url,
            additional_headers={"Cookie": self.headers["Cookie"]},
            proxy=None,
            max_queue=None,
        )

    def start_upload(self, path):
        """Sends just over 1 MB of what it says is 50."""
        line = HTTPConnection("127.0.0.1", self.server.port, timeout=20)
        line.request("POST", path, b"x" * (MB + 1), self.headers | {"Content-Length": 50 * MB})
        return line


@pytest.fixture(scope="module")
def marta(server):
    return Browser(server, server.link("GM"))


def closing_code(line):
    with pytest.raises(ConnectionClosed) as closed:
        [line.recv(timeout=10) for _ in range(100)]
    return closed.value.rcvd.code


def test_signing_a_device_out_closes_its_socket_alone(server):
    ada = Browser(server, server.link("Player"))
    phone = ada.another()
    with ada.listen() as kept, phone.listen() as lost:
        lost.recv(timeout=10)
        handle = re.search(r'name="device"\s+value="(\w+)"', ada.ask("/account/").text)[1]
        ada.ask("/account/devices/sign-out/", {"device": handle})
        assert closing_code(lost) == 4404
        with suppress(TimeoutError):
            [kept.recv(timeout=0.2) for _ in range(100)]
        kept.send("?")
        assert "here" in kept.recv(timeout=10)
        ada.ask("/account/delete/", {"sure": "delete"})
        assert closing_code(kept) == 4404


def test_sockets_and_pings_are_capped(server, marta):
    screen = urlsplit(server.link("Screen")).path + "live/"
    with ExitStack() as stack:
        for browser, path in ((marta, "/c/1/live/"), (Browser(server), screen)):
            lines = [stack.enter_context(browser.listen(path)) for _ in range(6)]
            with pytest.raises(InvalidStatus):
                stack.enter_context(browser.listen(path))
        for _ in range(7):
            lines[0].send("?")
        assert closing_code(lines[0]) == 1008
        marta.ask("/healthz")
        assert "at" in stack.enter_context(browser.listen(screen)).recv(timeout=10)


def test_only_an_allowed_person_sends_a_large_file_and_one_at_a_time(server, marta):
    for browser, path, status in (
        (Browser(server), "/import/", 403),
        (marta, "/import/", 403),
        (marta, "/", 413),
    ):
        refused = browser.start_upload(path).getresponse()
        assert refused.status == status
        assert "default-src 'self'" in refused.headers["Content-Security-Policy"]
        refused.close()
    assert "GM of The Drowned Abbey" in command(server, "allow", "marta").stderr
    lines = {line.sock: line for line in (marta.start_upload("/import/") for _ in range(2))}
    (answered,), _, _ = select.select(list(lines), [], [], 10)
    assert lines[answered].getresponse().status == 429
    assert marta.ask("/", {"name": "A second one"}).status == 302
    for line in lines.values():
        line.close()


def test_the_host_tells_namesakes_apart_and_gets_one_back_in(server):
    newcomer = Browser(server, command(server, "allow", "--new", "Bruno").stdout)
    assert newcomer.ask("/", {"name": "The Salt Mine"}).status == 302
    unsure = command(server, "signin-link", "bruno")
    assert (unsure.returncode, unsure.stdout) == (1, "")
    assert "plays in The Drowned Abbey" in unsure.stderr
    pk = re.search(r"id (\d+)\): GM of The Salt Mine", unsure.stderr)[1]
    link = command(server, "signin-link", "--id", pk, "--url", "https://club.example").stdout
    assert link.startswith("https://club.example/sign-in/")
    command(server, "allow", "--revoke", "--id", pk)
    refused = Browser(server, link).ask("/", {"name": "Another"})
    assert refused.status == 403
    assert "The Salt Mine" in refused.text


def test_a_thread_finishes_a_download_that_nobody_reads(monkeypatch):
    finished = threading.Event()

    def download(environ, start_response):
        start_response("200 OK", [])
        yield from [b"a row"] * 100
        finished.set()

    async def scene():
        reading = asyncio.Event()
        scope = {"type": "http", "method": "GET", "path": "/", "query_string": b"", "headers": []}
        scope["http_version"] = "1.1"
        request = asyncio.create_task(asgi.threads(scope, None, lambda message: reading.wait()))
        in_time = await asyncio.to_thread(finished.wait, 5)
        reading.set()
        await request
        return in_time

    monkeypatch.setattr(asgi.threads, "app", download)
    assert asyncio.run(scene())


def test_a_body_that_stalls_is_given_up(monkeypatch):
    monkeypatch.setattr(bodies, "GRACE", 0.05)
    reasons = []

    async def pages(scope, receive, send):
        reasons.append(scope["unwelcome"].status)

    asyncio.run(bodies.after_body(pages)({"path": "/", "headers": []}, asyncio.Event().wait, None))
    assert reasons == [408]


@pytest.mark.parametrize(
    ("sent", "patience"),
    [
        (b"", 0.1),
        (b"GET / HTTP/1.1\r\nHost", 0.1),
        (b"GET / HTTP/1.1\r\n\r\nGET / HT", 0.1),
        (b"GET / HTTP/1.1\r\nLong: " + b"x" * 70_000, 60),
        (b"GET /large HTTP/1.1\r\n\r\n", 60),
    ],
    ids=["silence", "half a header", "half a second request", "endless header", "never reads"],
)
def test_a_connection_that_gets_nowhere_is_closed(monkeypatch, sent, patience):
    monkeypatch.setattr(connections, "HEADERS_WITHIN", patience)
    monkeypatch.setattr(connections, "STALLED_AFTER", 0.1)

    async def answer(scope, receive, send):
        await send({"type": "http.response.start", "status": 200})
        await send({"type": "http.response.body", "body": bytes(20 * MB * (scope["path"] != "/"))})

    async def scene():
        config = uvicorn.Config(answer, log_config=None, timeout_keep_alive=60)
        state = uvicorn.server.ServerState()
        ours, theirs = socket.socketpair()
        with theirs:
            await asyncio.get_running_loop().connect_accepted_socket(
                lambda: connections.Impatient(config, state, {}), ours
            )
            assert state.connections
            theirs.sendall(sent)
            for _ in range(500):
                await asyncio.sleep(0.01)
                if not state.connections:
                    return "closed"
        return "open"

    assert asyncio.run(scene()) == "closed"
