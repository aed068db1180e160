"""What `serve` prints and opens."""

import os
import pty
import re
import shlex
import socket
import subprocess

import pytest

from scarbook.serving import greeting
from tests.devices import Device, eventually
from tests.server import Server, database_for, direct, run, scarbook

FIRST, HOST = "Create the first account", "Sign in as the host"


def make_the_host(server):
    Device(server).submit(server.link(FIRST).removeprefix(server.url), name="Greta")


def restarted(server, *options):
    server.stop()
    server.options = options
    return server.start()


def test_the_printed_links_lead_to_the_address_that_it_listens_on(tmp_path):
    with Server(tmp_path, "--host", "127.0.0.2", "--demo") as server:
        links = re.findall(r"http://\S+", server.output)
        assert len(links) == 5
        for link in links:
            assert link.startswith("http://127.0.0.2:")
            direct.open(link).close()


def test_the_printed_command_works_when_it_is_pasted(tmp_path):
    (folder := tmp_path / "Greta's $HOME").mkdir()
    with Server(folder) as server:
        make_the_host(server)
        command = restarted(server).output.partition("this prints a link: ")[2].splitlines()[0]
        env = os.environ | {"DATABASE_URL": database_for(server.data), "PYTHONPATH": ""}
        del env["DJANGO_SETTINGS_MODULE"]
        link = subprocess.check_output(command, shell=True, cwd="/", env=env, text=True)
        assert "Welcome, Greta" in direct.open(link.strip()).read().decode()


def test_after_a_move_it_prints_a_way_in_for_a_gm_who_is_not_the_host(tmp_path):
    with Server(tmp_path) as server:
        make_the_host(server)
        server.shell(
            "for person in (Person.objects.get(), Person.objects.create(name='Otto')):"
            " Campaign.objects.create(name='Keep').members.create(person=person, is_gm=True)"
        )
        moved = restarted(server, "--host", "127.0.0.2").output
        ((name, command),) = re.findall(r"For the GM (\w+), this prints a link: (.+)", moved)
        link = run(
            *shlex.split(command)[1:], env={"DATABASE_URL": database_for(server.data)}
        ).stdout.strip()
        assert (name, link.startswith(server.url)) == ("Otto", True)
        assert "Welcome, Otto" in direct.open(link).read().decode()


def test_the_host_gets_a_link_at_each_start_and_loopback_is_not_trusted(tmp_path):
    with Server(tmp_path) as server:
        make_the_host(server)
        restarted(server)
        assert Device(server).get("/account/").status == 302
        assert "Greta" in Device(server).sign_in(server.link(HOST)).get("/account/").text
        assert "address has changed" not in server.output


def test_a_rented_servers_log_holds_no_link_into_the_hosts_account(tmp_path):
    with Server(tmp_path) as server:
        make_the_host(server)
        assert "/sign-in/" not in restarted(server, "--url", "http://scarbook.test").output


def test_a_later_link_has_the_address_that_the_server_had(tmp_path):
    with Server(tmp_path, "--demo") as server:
        assert run("signin-link", "Ada", "--data", server.data).stdout.startswith(server.url)


def test_the_host_can_remove_a_forgotten_password(tmp_path):
    with Server(tmp_path, "--demo") as server:
        ada = Device(server).sign_in(server.link("Player"))
        ada.submit("/account/", username="ada", password="a long rope")
        assert "Current password" in ada.get("/account/").text
        run("signin-link", "Ada", "--forget-password", "--data", server.data)
        assert ada.submit("/account/", username="ada", password="a longer rope").status == 302


@pytest.mark.parametrize(("host", "is_private"), [("127.0.0.2", True), ("0.0.0.0", False)])
def test_only_loopback_is_called_private(capsys, host, is_private):
    with socket.socket() as unopened:  # it never listens
        unopened.bind((host, 0))
        greeting.describe_reach(unopened)
    assert ("Only this machine" in capsys.readouterr().out) is is_private


class InATerminal(Server):
    def launch(self, arguments, stdout, **options):
        self.keyboard, terminal = pty.openpty()
        os.set_blocking(self.keyboard, False)
        self.printed = ""
        with open(terminal, "w") as screen:  # noqa: PTH123 - a descriptor, not a path
            return scarbook("serve", *arguments, env=self.env, stdout=screen, **options)

    @property
    def output(self):
        try:
            self.printed += os.read(self.keyboard, 10_000).decode().replace("\r", "")
        except OSError:
            return self.printed
        return self.output


@pytest.fixture
def desktop(tmp_path, monkeypatch):
    """A screen, whose browser notes what it is asked to open."""
    browser = tmp_path / "browser"
    browser.write_text('#!/bin/sh\necho "$1" > "$0.new" && mv "$0.new" "$0.opened"\n')
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    monkeypatch.setenv("DISPLAY", ":99")
    monkeypatch.delenv("SSH_CONNECTION", raising=False)
    return browser.with_suffix(".opened")


def test_at_a_desktop_it_opens_the_hosts_link(tmp_path, desktop):
    with InATerminal(tmp_path) as server:
        eventually(desktop.exists)
        assert desktop.read_text().strip() == server.link(FIRST)


@pytest.mark.parametrize(
    ("kind", "options", "env"),
    [
        (InATerminal, ["--no-browser"], {}),
        (InATerminal, [], {"SSH_CONNECTION": "a remote shell"}),
        (Server, [], {}),
    ],
    ids=["the option", "over ssh", "no terminal"],
)
def test_it_opens_no_browser(tmp_path, desktop, kind, options, env):
    with kind(tmp_path, *options, env=env):
        pass
    assert not desktop.exists()
