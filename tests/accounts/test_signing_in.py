import re
from datetime import timedelta

import pytest
from django.test import Client

from campaigns.accounts.models import Person, SignInLink
from tests.forms import browser, send, signed_in_as
from tests.seats import Seat, text

PASSWORD = {"username": "Pia", "password": "a lantern and a rope"}
CHANGED = PASSWORD | {"current": PASSWORD["password"], "password": "another rope entirely"}


def is_signed_in(client):
    return client.get("/account/").status_code == 200


def device_link(seat, **headers):
    page = seat.client.post("/account/another-device/", headers=headers)
    return re.search(r'value="(http[^"]+)"', page.text)[1]


def test_a_link_survives_previews_and_works_once(pia):
    link, phone, stranger = device_link(pia), Client(), Client()
    assert "Welcome, Pia" in text(phone.get(link))
    assert not is_signed_in(phone)
    phone.post(link)
    assert is_signed_in(phone)
    assert stranger.post(link).status_code == 410
    assert not is_signed_in(stranger)


def test_a_link_expires(pia, client):
    assert client.post(SignInLink.issue(pia.member.person, timedelta(0))).status_code == 410


def test_a_link_is_stored_as_a_hash(pia):
    assert device_link(pia).split("/")[-2] not in str(list(SignInLink.objects.values()))


@pytest.mark.django_db
def test_the_first_account_needs_a_name_and_spends_every_such_link(client):
    first, second = (SignInLink.issue(None, SignInLink.LONG) for _ in range(2))
    assert "required" in text(client.post(first, {"name": " "}))
    client.post(first, {"name": "Greta"})
    assert Person.objects.get().is_host
    assert Client().post(second, {"name": "Other"}).status_code == 410


def test_adding_a_password_keeps_other_devices_and_replacing_it_does_not(pia):
    phone, laptop = Client(), Client()
    phone.post(device_link(pia))
    pia.client.post("/account/", PASSWORD)
    laptop.post("/sign-in/", {**PASSWORD, "username": "PIA"})
    assert all(map(is_signed_in, (pia.client, phone, laptop)))
    pia.client.post("/account/", CHANGED)
    assert [is_signed_in(each) for each in (pia.client, phone, laptop)] == [True, False, False]


def test_a_sign_in_name_that_is_taken_is_refused_and_kept(pia, otto):
    pia.client.post("/account/", PASSWORD)
    page = otto.client.post("/account/", PASSWORD)
    assert "Someone else signs in with that name" in text(page)
    assert 'value="Pia"' in page.text


def test_someone_without_a_password_cannot_be_signed_in_as(pia, client):
    client.post("/sign-in/", {"username": "Pia", "password": ""})
    assert not is_signed_in(client)


def test_signing_out(pia):
    pia.client.post("/sign-out/")
    assert not is_signed_in(pia.client)


def test_a_link_made_at_localhost_uses_the_network_address(pia, settings):
    settings.LAN_URL = "http://table.test:8000"
    assert device_link(pia, host="localhost:8000").startswith("http://table.test:8000/sign-in/")


@pytest.mark.parametrize("how", ["signs out", "is signed out", "the password is changed"])
def test_a_device_that_is_out_cannot_return_by_its_own_link(pia, how):
    pia.client.post("/account/", PASSWORD)
    thief = Seat(pia.member)
    link = device_link(thief)
    if how == "signs out":
        thief.client.post("/sign-out/")
    elif how == "is signed out":
        (handle,) = re.findall(r'name="device"\s+value="(\w+)"', pia.client.get("/account/").text)
        pia.client.post("/account/devices/sign-out/", {"device": handle})
    else:
        pia.client.post("/account/", CHANGED)
    assert thief.client.post(link).status_code == 410
    assert not is_signed_in(thief.client)


def test_a_new_password_ends_the_links_from_the_terminal_too(pia):
    pia.client.post("/account/", PASSWORD)
    link = SignInLink.issue(pia.member.person, SignInLink.LONG)
    pia.client.post("/account/", CHANGED)
    assert "it printed a way to sign in" in text(Client().post(link))


@pytest.mark.parametrize("way", ["sign out", "link", "first account", "password"])
def test_an_only_device_without_a_password_is_warned_before_it_goes(pia, otto, way):
    otto.client.post("/account/", {**PASSWORD, "username": "otto"})
    form, typed = {
        "sign out": (("/account/", "Sign out", "/sign-out/"), {}),
        "link": ((device_link(otto), "Sign in"), {}),
        "first account": ((SignInLink.issue(None, SignInLink.LONG), "Create"), {"name": "Ada"}),
        "password": (("/sign-in/", "Password"), {**PASSWORD, "username": "otto"}),
    }[way]
    assert "signs Pia out of their only device" in text(send(pia.client, *form, **typed))
    assert signed_in_as(pia.client) == pia.member.person
    send(pia.client, *form, **typed, sure="on")
    assert signed_in_as(pia.client) != pia.member.person


def test_with_another_way_in_signing_out_is_one_tap(pia, otto):
    Seat(pia.member)
    otto.client.post("/account/", PASSWORD)
    for seat in (pia, otto):
        assert send(seat.client, "/account/", "Sign out", "/sign-out/").url == "/sign-in/"


@pytest.mark.parametrize(
    "typing", ["{code}", " {lower} ", "{spaced}", "{link}", "Here you are: {link}?from=chat"]
)
def test_the_sign_in_page_takes_a_code_or_a_pasted_link(pia, typing):
    page = pia.client.post("/account/another-device/").text
    code, link = re.search(r'"code">([\w-]+)<', page)[1], re.search(r'"(http[^"]+/)"', page)[1]
    assert code.replace("-", "") not in str(list(SignInLink.objects.values()))
    typed = typing.format(code=code, lower=code.lower(), spaced=code.replace("-", " "), link=link)
    app = browser()
    found = send(app, "/sign-in/?next=/rules/", "Continue", code=typed)
    assert send(app, found.url, "Sign in").url == "/rules/"
    assert signed_in_as(app) == pia.member.person
    assert Client().get(link).status_code == 410


@pytest.mark.django_db
def test_a_wrong_code_is_kept_and_counted_and_a_link_stays_on_this_server(client, settings):
    settings.RATE_LIMITS = 1
    assert client.post("/sign-in/", {"code": "https://else.test/join/abc/"}).url == "/join/abc/"
    pages = [client.post("/sign-in/", {"code": "AAAA-BBBB"}) for _ in range(31)]
    assert "mistyped, used or expired" in text(pages[0])
    assert 'value="AAAA-BBBB"' in pages[0].text
    assert [page.status_code for page in pages[-2:]] == [200, 429]


@pytest.mark.parametrize("current", ["", "not the rope"])
@pytest.mark.parametrize("change", [{"password": "a thief's own"}, {"username": "thief"}])
def test_changing_the_password_or_its_name_needs_the_old_one(pia, current, change):
    pia.client.post("/account/", PASSWORD)
    before = Person.objects.values().get()
    answer = pia.client.post("/account/", PASSWORD | change | {"current": current})
    assert 'id="id_current_error"' in answer.text
    assert Person.objects.values().get() == before


def test_deleting_an_account_needs_its_password(pia):
    pia.client.post("/account/", PASSWORD)
    answer = pia.client.post("/account/delete/", {"sure": "delete", "current": "not the rope"})
    assert "That is not your password" in text(answer)
    pia.client.post("/account/delete/", {"sure": "delete", "current": PASSWORD["password"]})
    assert not Person.objects.exists()


def test_guesses_at_the_old_password_are_counted(pia, settings):
    pia.client.post("/account/", PASSWORD)
    settings.RATE_LIMITS = 0.1
    pia.client.post("/account/", CHANGED | {"current": "not the rope"})
    assert pia.client.post("/account/", CHANGED).status_code == 429


def test_a_browser_that_is_signed_in_spends_a_link_from_the_terminal_unasked(pia):
    link = SignInLink.issue(pia.member.person, SignInLink.LONG)
    assert pia.client.get(link).url == "/start/"
    assert Client().get(link).status_code == 410
