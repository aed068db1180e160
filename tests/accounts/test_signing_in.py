import re
from datetime import timedelta

import pytest
from django.test import Client

from accounts.models import Person, SignInLink
from tests.seats import text

PASSWORD = {"username": "Pia", "password": "a lantern and a rope"}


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
    pia.client.post("/account/", {**PASSWORD, "password": "another rope entirely"})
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
