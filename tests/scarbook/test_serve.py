import re
import socket
from urllib.error import HTTPError

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from campaigns.common.adapters import likeliest_first
from tests.databases import query
from tests.server import Server, direct, run


def test_the_demo_is_made_once_and_its_links_are_new_each_time(tmp_path):
    with Server(tmp_path, "--demo", from_nothing=True) as server:
        first = server.link("GM")
        assert "Welcome, Ada" in direct.open(server.link("Player")).read().decode()
        assert (
            "first account" in direct.open(server.link("Create the first account")).read().decode()
        )
        assert server.stop() == 0
        assert server.start().link("GM") != first
    assert query(server.data, "select count(*) from campaigns_campaign") == [(1,)]
    assert "Traceback" not in server.output


def test_the_server_refuses_strangers_sockets_and_oversized_requests(tmp_path):
    with Server(tmp_path, "--demo") as server:
        for path in ("/c/1/live/", "/elsewhere/"):
            with pytest.raises(InvalidStatus, match="403"):
                connect(f"ws://127.0.0.1:{server.port}{path}", origin=server.url, proxy=None)
        with pytest.raises((HTTPError, OSError), match=r"413|reset|pipe"):
            direct.open(f"{server.url}/sign-in/", data=b"x" * (1024 * 1024 + 1))
    assert "Traceback" not in server.output


def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        result = run("serve", "--port", port, "--data", tmp_path)
    assert result.returncode == 1
    assert result.stderr == f"Error: Port {port} is already in use. Choose another with --port.\n"


def test_an_unwritable_folder_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    result = run("serve", "--port", 0, "--data", tmp_path / "file" / "data")
    assert result.returncode == 1
    assert result.stderr.startswith("Error: Cannot write to")
    assert result.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("name", "address"),
    [
        ("docker0", "172.17.0.2"),
        ("bridge100", "192.168.64.2"),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.2"),
        ("VMware Virtual Ethernet Adapter for VMnet8", "192.168.80.2"),
        ("Hyper-V Virtual Ethernet Adapter", "192.168.144.2"),
        ("TAP-Windows Adapter V9", "10.0.0.2"),
        ("Something unheard of", "192.168.5.1"),
    ],
)
def test_the_home_network_comes_before_those_that_the_machine_made(name, address):
    for wifi in ("wlan0", "en0", "Intel(R) Wi-Fi 6 AX201 160MHz"):
        adapters = [("lo", "127.0.0.1"), (name, address), (wifi, "10.0.0.8")]
        assert likeliest_first(adapters) == ["10.0.0.8", address]


def test_a_clone_tells_its_version():
    assert re.fullmatch(r"scarbook, version \d+\.\d+\.\d+\n", run("--version").stdout)
