"""`--url`, trusted proxies, wrong settings and workers, against the real server."""

import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.scarbook.test_backups import refusal, wait_for
from tests.server import ROOT, Server

NAME = "club.example.org"
URL = f"https://{NAME}"


class Proxy:
    """The barest there is: it passes on what a browser sends, under the server's own address."""

    def __init__(self, server):
        self.server, self.cookies, self.set_cookies = server, {}, []

    @property
    def cookie(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    def ask(self, path, data=None, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        headers |= {"Cookie": self.cookie, "Content-Type": "application/x-www-form-urlencoded"}
        if data is not None:
            data = urlencode({"csrfmiddlewaretoken": self.cookies["csrftoken"], **data})
        with closing(HTTPConnection("127.0.0.1", self.server.port)) as line:
            line.request("GET" if data is None else "POST", path, data, headers)
            answer = line.getresponse()
            answer.text = answer.read().decode()
        for each in answer.headers.get_all("Set-Cookie", []):
            self.set_cookies.append(each)
            self.cookies.update([each.partition(";")[0].split("=", 1)])
        return answer

    def sign_in(self, role):
        path = urlsplit(self.server.link(role)).path
        self.ask(path)
        assert self.ask(path, {}, Origin=URL).status == 302
        return self

    def socket(self, origin):
        address, cookie = f"ws://127.0.0.1:{self.server.port}/c/1/live/", {"Cookie": self.cookie}
        return connect(address, origin=origin, additional_headers=cookie, proxy=None)


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("club"), "--demo", "--url", f"{URL}/") as server:
        yield Proxy(server).sign_in("GM")
    assert "/sign-in/" not in re.sub(rf"{URL}\S+", "", server.output)


def test_links_name_the_public_address(proxy):
    assert proxy.server.link("Player").startswith(f"{URL}/sign-in/")
    page = proxy.ask("/c/1/invite/", X_Forwarded_Host="other.example", X_Forwarded_Proto="http")
    assert f"{URL}/join/" in page.text


def test_cookies_are_secure_and_browsers_are_told_to_keep_to_https(proxy):
    assert len(proxy.cookies) >= 2
    assert all("; Secure" in each for each in proxy.set_cookies)
    assert proxy.ask("/").headers["Strict-Transport-Security"] == "max-age=31536000"


def test_only_our_name_and_internal_ones_are_answered(proxy):
    for host in (NAME, f"{NAME}:443", NAME.upper(), "scarbook:8000", "10.0.0.2", "[::1]:8000"):
        assert proxy.ask("/healthz", Host=host).status == 200, host
    for host in ("other.example", f"{NAME}.other.example", f"www.{NAME}"):
        assert proxy.ask("/healthz", Host=host).status == 400, host
    assert "Traceback" not in proxy.server.output


def test_forms_and_sockets_must_come_from_our_pages(proxy):
    throw = ["/c/1/dice/throw/", {"text": "1d6"}]
    assert proxy.ask(*throw, Origin=URL).status < 400
    with proxy.socket(URL) as line:
        assert '"at"' in line.recv(10)
    for origin in ("https://other.example", f"{URL}:8443", proxy.server.url):
        assert proxy.ask(*throw, Origin=origin).status == 403
        with pytest.raises(InvalidStatus, match="403"):
            proxy.socket(origin)


def address_seen(server):
    answer = Proxy(server).ask("/healthz", X_Forwarded_For="198.51.100.1, 203.0.113.9")
    return answer.headers["Test-Address"]


def test_a_trusted_proxy_is_believed_but_not_what_it_was_told(proxy):
    assert address_seen(proxy.server) == "203.0.113.9"


@pytest.mark.parametrize(
    "env", [{}, {"SCARBOOK_URL": URL, "SCARBOOK_TRUSTED_PROXIES": "10.0.0.0/8"}]
)
def test_nobody_else_is_believed(env, tmp_path):
    with Server(tmp_path, env=env) as server:
        assert address_seen(server) == "127.0.0.1"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SCARBOOK_URL", NAME),
        ("SCARBOOK_URL", f"{URL}/scarbook"),
        ("SCARBOOK_URL", f"{URL}:port"),
        ("SCARBOOK_URL", "https://*.example.org"),
        ("SCARBOOK_LAN_URL", "ftp://laptop"),
        ("SCARBOOK_TRUSTED_PROXIES", "nginx"),
        ("SCARBOOK_SECRET_KEY", "hunter2"),
        ("SCARBOOK_CREATORS", "friends"),
        ("SCARBOOK_RATE_LIMITS", "fast"),
        ("SCARBOOK_LARGEST_IMPORT", "1GB"),
        ("SCARBOOK_DEBUG", "maybe"),
        ("SCARBOOK_DEBUG", "1"),
        ("DATABASE_URL", "mysql://me:hunter2@127.0.0.1/scarbook"),
        ("DATABASE_URL", "postgres://me:hunter2@127.0.0.1:port/scarbook"),
    ],
)
def test_a_wrong_setting_stops_the_start_with_a_line_that_names_it(name, value, tmp_path):
    said = refusal("serve", "--port", 0, "--data", tmp_path, env={"SCARBOOK_URL": URL, name: value})
    assert name in said
    assert "hunter2" not in said


def test_a_postgresql_that_does_not_answer_gets_one_line(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        env = {"DATABASE_URL": f"postgres://me:hunter2@127.0.0.1:{deaf.getsockname()[1]}/scarbook"}
        said = refusal("serve", "--port", 0, "--data", tmp_path, env=env)
    assert re.search("Cannot use PostgreSQL.*refused.*DATABASE_URL", said)
    assert "hunter2" not in said


def test_workers_without_postgresql_get_one_line(tmp_path):
    said = refusal("serve", "--workers", 2, "--data", tmp_path, env={"DATABASE_URL": ""})
    assert "DATABASE_URL" in said


def test_djangos_deployment_check_is_clean(tmp_path):
    own = {"DJANGO_SETTINGS_MODULE": "scarbook.settings", "SCARBOOK_DATA": str(tmp_path)}
    command = [sys.executable, "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    env = os.environ | own | {"SCARBOOK_URL": URL}
    result = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")


def living(session):
    listed = subprocess.run(["ps", "-o", "stat=,args=", "-s", str(session)], capture_output=True)
    return [line for line in listed.stdout.decode().splitlines() if not line.startswith("Z")]


@pytest.mark.postgresql
def test_ctrl_c_ends_every_worker_and_its_forecaster(tmp_path):
    with Server(tmp_path, "--demo", "--url", URL, "--workers", 2) as server:
        gm, leader = Proxy(server).sign_in("GM"), server.process.pid
        assert gm.ask("/c/1/encounters/1/forecast/").status == 200
        assert any("forecaster" in line for line in living(leader))
        with gm.socket(URL):
            os.killpg(leader, signal.SIGINT)  # as a terminal does
            assert server.process.wait(20) == 0
        wait_for(lambda: not living(leader))
    assert "Traceback" not in server.output
