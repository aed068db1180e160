import re

import pytest
from django.test import Client

from campaigns.accounts import devices
from campaigns.accounts.models import Device, Person, SignInLink
from campaigns.journal.models import Entry
from campaigns.models import Campaign
from tests.archive.files import exported
from tests.factories import MemberFactory
from tests.seats import fresh, text

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) Version/17.0 Mobile Safari/604.1"


def phone_of(seat):
    phone = Client(headers={"User-Agent": IPHONE})
    phone.post(SignInLink.issue(seat.member.person, SignInLink.SHORT))
    return phone


def is_signed_in(client):
    return client.get("/").status_code == 200


def leave(seat):
    return seat.client.post("/account/delete/", {"sure": "delete"})


def test_a_person_sees_their_devices_and_only_they_can_sign_one_out(pia, otto):
    phone = phone_of(pia)
    page = pia.client.get("/account/")
    assert "Safari · iPhone Last seen" in text(page)
    assert "This device" in text(page)
    assert not any(device.pk in page.text for device in Device.objects.all())
    (handle,) = re.findall(r'name="device"\s+value="(\w+)"', page.text)
    otto.client.post("/account/devices/sign-out/", {"device": handle})
    assert is_signed_in(phone)
    pia.client.post("/account/devices/sign-out/", {"device": handle})
    assert (is_signed_in(phone), is_signed_in(pia.client)) == (False, True)


def test_a_replaced_password_leaves_one_device_in_the_list(pia):
    phone_of(pia)
    for password, left in (("a long rope", 2), ("a longer rope", 1)):
        typed = {"username": "pia", "current": "a long rope", "password": password}
        pia.client.post("/account/", typed)
        assert pia.member.person.devices.count() == left
    assert is_signed_in(pia.client)


def test_the_oldest_device_and_the_oldest_link_make_room(pia):
    phones = [phone_of(pia) for _ in range(devices.MOST_DEVICES)]
    assert (is_signed_in(pia.client), is_signed_in(phones[0])) == (False, True)
    links = [SignInLink.issue(pia.member.person, SignInLink.SHORT) for _ in range(11)]
    assert [Client().get(link).status_code for link in links[:2]] == [410, 200]


def test_a_deleted_account_leaves_its_rolls_and_characters(gm, pia, hedda):
    phone = phone_of(pia)
    pia.do("roll", hedda, action="smash", dice=[1, 1], words="the cellar door")
    assert pia.client.post("/account/delete/").status_code == 422
    assert leave(pia).url == "/sign-in/"
    assert not Person.objects.filter(name="Pia").exists()
    assert not is_signed_in(phone)
    assert fresh(hedda).owner is None
    log = gm.read("log")
    assert "the cellar door" in log
    assert "Pia leaves, and deletes their account" in log
    gm.do("mark-stress", hedda)
    assert exported(gm)


def test_undo_brings_back_no_person_and_takes_away_no_last_gm(gm, pia, otto, hedda):
    gm.do("set-role", otto.member, role="gm")
    otto.do("set-role", gm.member, role="player")
    otto.do("hand-over", hedda, member=otto.member.pk)
    otto.do("remove-member", pia.member)
    assert leave(pia).status_code == leave(gm).status_code == 302
    for entry in Entry.objects.all():
        assert re.search("Too much has changed|cannot be undone", otto.refusal("undo", entry))
    assert [(str(each), each.is_gm) for each in otto.campaign.members.all()] == [("Otto", True)]


@pytest.mark.parametrize("way_out", ["set-role", "delete-campaign"])
def test_an_only_gm_settles_their_campaigns_first(gm, pia, way_out):
    lonely = MemberFactory(person=gm.member.person, is_gm=True, campaign__name="Notes").campaign
    refused = leave(gm)
    assert refused.status_code == 422
    assert "only GM of these campaigns" in text(refused)
    assert not Campaign.objects.exclude(deleted=None)
    gm.do(way_out, *[pia.member] * (way_out == "set-role"), role="gm")
    assert "deleted too. Export any that you want to keep. Notes" in text(
        gm.client.get("/account/delete/")
    )
    assert leave(gm).status_code == 302
    assert fresh(lonely).deleted
    assert bool(fresh(pia.campaign).deleted) == (way_out == "delete-campaign")
