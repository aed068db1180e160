"""One real server with its limits on: sockets, slow and large requests, and the host's commands."""

import asyncio
import re
import select
import threading
from contextlib import ExitStack, suppress
from http.client import HTTPConnection
from io import BytesIO
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from scarbook.serving import bodies
from scarbook.serving.threads import in_threads
from tests.devices import PATIENCE, Device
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


def start_upload(device, path):
    """Sends just over 1 MB of what it says is 50."""
    line = HTTPConnection("127.0.0.1", device.server.port, timeout=PATIENCE)
    headers = {"Cookie": device.cookie, "X-CSRFToken": device.cookies["csrftoken"]}
    line.request("POST", path, b"x" * (MB + 1), headers | {"Content-Length": 50 * MB})
    return line


@pytest.fixture(scope="module")
def marta(server):
    return Device(server).sign_in(server.link("GM"))


def closing_code(line):
    with pytest.raises(ConnectionClosed) as closed:
        [line.recv(timeout=10) for _ in range(100)]
    return closed.value.rcvd.code


def test_signing_a_device_out_closes_its_socket_alone(server):
    ada = Device(server).sign_in(server.link("Player"))
    page = ada.submit("/account/another-device/").text
    phone = Device(server).sign_in(re.search(r"/sign-in/[\w-]{22}/", page)[0])
    with ada.socket("/c/1/") as kept, phone.socket("/c/1/") as lost:
        lost.recv(timeout=10)
        handle = re.search(r'name="device"\s+value="(\w+)"', ada.get("/account/").text)[1]
        ada.submit("/account/devices/sign-out/", device=handle)
        assert closing_code(lost) == 4404
        with suppress(TimeoutError):
            [kept.recv(timeout=0.2) for _ in range(100)]
        kept.send("?")
        assert "here" in kept.recv(timeout=10)
        ada.submit("/account/delete/", sure="delete")
        assert closing_code(kept) == 4404


def test_sockets_and_pings_are_capped(server, marta):
    screen = urlsplit(server.link("Screen")).path
    with ExitStack() as stack:
        for device, path in ((marta, "/c/1/"), (Device(server), screen)):
            lines = [stack.enter_context(device.socket(path)) for _ in range(6)]
            with pytest.raises(InvalidStatus):
                stack.enter_context(device.socket(path))
        for _ in range(7):
            lines[0].send("?")
        assert closing_code(lines[0]) == 1008
        marta.get("/healthz")
        assert "at" in stack.enter_context(device.socket(screen)).recv(timeout=10)


def test_only_an_allowed_person_sends_a_large_file_and_one_at_a_time(server, marta):
    for device, path, status in (
        (Device(server), "/import/", 403),
        (marta, "/import/", 403),
        (marta, "/", 413),
    ):
        refused = start_upload(device, path).getresponse()
        assert refused.status == status
        assert "default-src 'self'" in refused.headers["Content-Security-Policy"]
        refused.close()
    assert "GM of The Drowned Abbey" in command(server, "allow", "marta").stderr
    lines = {line.sock: line for line in (start_upload(marta, "/import/") for _ in range(2))}
    (answered,), _, _ = select.select(list(lines), [], [], 10)
    assert lines[answered].getresponse().status == 429
    assert marta.submit("/", name="A second one").status == 302
    for line in lines.values():
        line.close()


def test_the_host_tells_namesakes_apart_and_gets_one_back_in(server):
    newcomer = Device(server).sign_in(command(server, "allow", "--new", "Bruno").stdout)
    assert newcomer.submit("/", name="The Salt Mine").status == 302
    unsure = command(server, "signin-link", "bruno")
    assert (unsure.returncode, unsure.stdout) == (1, "")
    assert "plays in The Drowned Abbey" in unsure.stderr
    pk = re.search(r"id (\d+)\): GM of The Salt Mine", unsure.stderr)[1]
    link = command(server, "signin-link", "--id", pk, "--url", "https://club.example").stdout
    assert link.startswith("https://club.example/sign-in/")
    command(server, "allow", "--revoke", "--id", pk)
    refused = Device(server).sign_in(link).submit("/", name="Another")
    assert refused.status == 403
    assert "The Salt Mine" in refused.text


def test_a_thread_finishes_a_download_that_nobody_reads():
    finished = threading.Event()

    def download(environ, start_response):
        start_response("200 OK", [])
        yield from [b"a row"] * 100
        finished.set()

    async def scene():
        reading = asyncio.Event()
        scope = {"type": "http", "method": "GET", "path": "/", "query_string": b"", "headers": []}
        scope["http_version"] = "1.1"
        request = asyncio.create_task(threads(scope, None, lambda message: reading.wait()))
        in_time = await asyncio.to_thread(finished.wait, 5)
        reading.set()
        await request
        return in_time

    threads = in_threads(download, 1)
    assert asyncio.run(scene())


def test_a_file_is_read_only_as_fast_as_it_is_taken_and_then_closed():
    file, ahead, taken = BytesIO(bytes(20 * MB)), [], []

    def download(environ, start_response):
        start_response("200 OK", [])
        return environ["wsgi.file_wrapper"](file, 4096)

    async def send(message):
        taken.append(len(message.get("body", b"")))
        ahead.append(0 if file.closed else file.tell() - sum(taken))

    scope = {"type": "http", "method": "GET", "path": "/", "query_string": b"", "headers": []}
    asyncio.run(in_threads(download, 1)(scope | {"http_version": "1.1"}, None, send))
    assert (sum(taken), max(ahead), file.closed) == (20 * MB, 0, True)
    assert max(taken) < MB


def test_a_body_that_stalls_is_given_up():
    reasons = []

    async def pages(scope, receive, send):
        reasons.append(scope["body_refused"].status)

    application = bodies.after_body(pages, grace=0.05)
    asyncio.run(application({"path": "/", "headers": []}, asyncio.Event().wait, None))
    assert reasons == [408]
