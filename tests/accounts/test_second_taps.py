"""Every plain form that makes or spends something, sent twice."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.urls import reverse

from campaigns.accounts.models import Device, Person, SignInLink
from campaigns.journal.models import Entry
from campaigns.models import Campaign, Member
from scarbook.archive import importing, reading
from tests import devices
from tests.archive.files import as_file, exported
from tests.forms import browser, hidden_fields, send
from tests.knocking import lost_phone_link
from tests.server import Server

PASSWORD = {"username": "greta", "password": "a lantern and a rope"}
SIGN_IN = ["first account", "sign-in link", "join", "seat", "password"]
FORMS = [*SIGN_IN, "new password", "create", "restore"]


@dataclass
class Form:
    client: Client
    path: str
    button: str
    typed: dict = field(default_factory=dict)
    action: str = ""

    def __post_init__(self):
        self.data = hidden_fields(self.client.get(self.path).text, self.button) | self.typed

    def send(self, client=None):
        return (client or self.client).post(self.action or self.path, self.data)


@pytest.fixture
def form(request, gm, pia):
    gm.client.post("/account/", PASSWORD)
    new, gms = browser(), browser(gm.client)
    match request.param:
        case "first account":
            link = SignInLink.issue(None, SignInLink.LONG)
            return Form(new, link, "Create account", {"name": "Ada"})
        case "sign-in link":
            return Form(new, SignInLink.issue(pia.member.person, SignInLink.LONG), "Sign in")
        case "join":
            return Form(new, f"/join/{gm.campaign.invite}/", "Join", {"name": "Ada"})
        case "seat":
            return Form(new, lost_phone_link(gm, pia), "Take the seat")
        case "password":
            return Form(new, "/sign-in/", "Sign in", PASSWORD)
        case "new password":
            changed = {"current": PASSWORD["password"], "password": "new and long"}
            return Form(gms, "/account/", "Change password", PASSWORD | changed)
        case "create":
            return Form(gms, "/", "Create campaign", {"name": "Barrow Hills"})
        case "restore":
            gm.do("delete-campaign")
            return Form(gms, "/", "Restore", {"member": gm.member.pk}, reverse("restore-campaign"))


def session_in(client):
    """The key of its session, if the server knows that."""
    asked = client.get("/account/")
    return asked.wsgi_request.session.session_key if asked.status_code == 200 else None


def counts():
    return [model.objects.count() for model in (Person, Device, Campaign, Member, Entry)]


@pytest.mark.parametrize("first_answer", ["arrives", "is lost"])
@pytest.mark.parametrize("form", FORMS, indirect=True)
def test_a_second_tap_leads_where_the_first_did(form, first_answer):
    first = form.send(browser(form.client) if first_answer == "is lost" else None)
    after_one = counts()
    second = form.send()
    assert (second.status_code, second.url, counts()) == (302, first.url, after_one)
    assert session_in(form.client) == first.wsgi_request.session.session_key


@pytest.mark.parametrize("form", SIGN_IN[:-1], indirect=True)
def test_opening_the_link_again_after_a_lost_answer_signs_in(form):
    first = form.send(browser(form.client))
    assert form.client.get(form.path).url == first.url
    assert session_in(form.client) == first.wsgi_request.session.session_key


@pytest.mark.parametrize("form", SIGN_IN[:-1], indirect=True)
@pytest.mark.parametrize("sender", ["another browser", "a copy, too late", "signed out"])
def test_a_repeat_gives_the_session_to_nobody_else(form, sender):
    other = browser(None if sender == "another browser" else form.client)
    session = form.send().wsgi_request.session.session_key
    if sender == "another browser":
        form.data |= hidden_fields(other.get("/sign-in/").text, "Continue")
    elif sender == "signed out":
        Device.objects.filter(pk=session).delete()
    else:
        assert session_in(form.client)
    assert form.send(other).status_code < 500
    assert session_in(other) != session


@pytest.mark.parametrize("form", ["create"], indirect=True)
def test_another_name_or_a_fresh_form_is_another_campaign(form):
    form.send()
    form.data["name"] = "Other Hills"
    form.send()
    send(form.client, "/", "Create campaign", name="Barrow Hills")
    assert Campaign.objects.filter(name__endswith="Hills").count() == 3


def test_an_import_that_two_workers_ran_leaves_one_campaign(gm, hedda):
    parcel = reading.read(as_file(exported(gm)))
    first, second = (importing.add_campaign(gm.member.person, parcel, "import:1") for _ in range(2))
    assert first == second
    assert Campaign.objects.count() == 2


def test_a_second_tap_on_sign_out_leaves_no_dead_end(pia):
    assert [pia.client.post("/sign-out/").url for _ in range(2)] == ["/sign-in/"] * 2


def test_taps_that_race_count_once(tmp_path):
    def tap_at_once(device, path, button, **typed):
        data = hidden_fields(device.get(path).text, button) | typed
        twins = [device.at(server) for _ in range(4)]
        with ThreadPoolExecutor(4) as pool:
            answers = list(pool.map(lambda twin: twin.post(path, **data), twins))
        (location,) = {answer.headers["Location"] for answer in answers}
        assert all(twin.get("/account/").status == 200 for twin in twins)
        return twins[-1], location

    with Server(tmp_path) as server:
        link = urlsplit(server.link("Create the first account")).path
        host, _ = tap_at_once(devices.Device(server), link, "Create account", name="Greta")
        _, party = tap_at_once(host, "/", "Create campaign", name="The Sunken Keep")
        invite = re.search(r"/join/[\w-]+/", host.get(f"{party}invite/").text)[0]
        tap_at_once(devices.Device(server), invite, "Join", name="Pia")
        tally = "print(*(each.objects.count() for each in (Person, Device, Campaign, Member)))"
        assert server.shell(tally) == "2 2 1 2"
    with server:
        assert "scarbook signin-link --id 1" in server.output
