"""Someone who was removed, or whose campaign was deleted, is told which."""

import pytest
from django.test import Client
from django.urls import reverse

from tests.factories import MemberFactory
from tests.forms import send
from tests.knocking import invite, knock, let_in, lost_phone_link, new_device
from tests.seats import Seat, fresh, text

SAID = {
    "removed": "A GM removed you from Highmoor.",
    "deleted": "A GM deleted the campaign Highmoor.",
}


@pytest.fixture(autouse=True)
def _named(gm):
    gm.edit(gm.campaign, "name", "Highmoor")


@pytest.fixture(params=["an account", "a seat alone"])
def phone(request, gm, pia):
    return pia if request.param == "an account" else new_device(gm, pia)


def part(gm, pia, how):
    """Remove her or delete the campaign, and return what takes that back."""
    if how == "removed":
        gm.do("remove-member", pia.member)
        return gm.undo
    gm.do("delete-campaign")
    return lambda: send(
        gm.client, gm.url("party"), "Restore", reverse("restore-campaign"), member=gm.member.pk
    )


@pytest.mark.parametrize("how", SAID)
def test_they_are_told_everywhere_until_it_is_taken_back(gm, pia, hedda, phone, how):
    take_back = part(gm, pia, how)
    for page in (phone.get("sheet", hedda), phone.get("log"), phone.client.get("/")):
        assert [each for each in SAID.values() if each in text(page)] == [SAID[how]]
    take_back()
    assert "Hedda" in phone.read("sheet", hedda)
    assert "A GM" not in text(phone.client.get("/"))


@pytest.mark.parametrize("how", SAID)
def test_a_move_is_told_why_and_left_in_the_outbox(gm, pia, hedda, phone, how):
    part(gm, pia, how)
    answer = phone.post("mark-stress", hedda)
    assert (answer.json()["message"], "Retry-After" in answer) == (SAID[how], True)


@pytest.mark.parametrize("how", SAID)
def test_a_stranger_cannot_tell_it_from_a_campaign_that_never_was(gm, pia, how):
    stranger, link = Seat(MemberFactory()), invite(gm)
    knocker = knock(gm, "Pia")
    part(gm, pia, how)
    for client in (stranger.client, knocker, Client()):
        assert text(client.get(gm.url("party"))) == text(client.get("/c/99999/"))
        assert "Highmoor" not in text(client.get("/", follow=True))
    assert "deleted" not in text(stranger.client.get(link))


def test_the_invite_and_the_screen_say_that_their_campaign_was_deleted(gm, pia):
    gm.do("link-screen")
    part(gm, pia, "deleted")
    assert SAID["deleted"] in text(pia.client.get(invite(gm)))
    screen = text(Client().get(f"/screen/{fresh(gm.campaign).screen}/"))
    assert ("was deleted" in screen, "Highmoor" in screen) == (True, False)


def test_only_a_gm_is_offered_to_restore_it(gm, pia):
    part(gm, pia, "deleted")
    assert "Restore" in text(gm.get("party"))
    assert "Restore" not in text(pia.get("party"))


def test_a_removed_member_learns_nothing_of_a_later_deletion(gm, pia):
    part(gm, pia, "removed")
    before = text(pia.get("party"))
    part(gm, pia, "deleted")
    assert text(pia.get("party")) == before


def test_someone_who_came_back_by_knocking_is_no_longer_told(gm, pia):
    part(gm, pia, "removed")
    send(pia.client, invite(gm), "Join")
    let_in(gm)
    assert "removed" not in text(pia.client.get("/"))


def test_a_lost_phone_is_told_only_that_it_was_shut_out(gm, pia):
    Client().post(lost_phone_link(gm, pia))
    assert "This device was shut out of Highmoor." in text(pia.get("party"))
    part(gm, pia, "removed")
    assert "Highmoor" not in text(pia.get("party"))
