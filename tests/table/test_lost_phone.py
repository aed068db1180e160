import re

import pytest
from django.utils import timezone

from campaigns.accounts.models import Person, SignInLink
from campaigns.models import Member, SeatLink
from tests.factories import MemberFactory
from tests.forms import browser, send, signed_in_as
from tests.knocking import invite, knock, let_in, lost_phone_link, new_device, seated, waiting
from tests.seats import Seat, fresh, text

PASSWORD = {"username": "pia", "password": "a long secret"}


def take(link, phone=None):
    phone = phone or browser()
    assert send(phone, link, "Take the seat").status_code == 302
    return phone


def with_password(seat):
    laptop = browser()
    send(laptop, "/sign-in/", 'name="password"', **PASSWORD)
    assert signed_in_as(laptop) == seat.member.person
    return seated(seat, laptop)


def by_link(seat, path):
    device = browser()
    send(device, path, "Sign in")
    assert signed_in_as(device) == seat.member.person
    return seated(seat, device)


def test_the_new_phone_gets_the_seat(gm, pia, hedda):
    link = lost_phone_link(gm, pia)
    browser().get(link)  # a chat's preview
    assert take(link).get(pia.url("my-sheet")).url == hedda.get_absolute_url()
    assert browser().get(link).status_code == 410


def test_it_makes_no_account_member_or_invite(gm, pia):
    take(lost_phone_link(gm, pia))
    assert (Person.objects.count(), Member.objects.count()) == (2, 2)
    assert fresh(gm.campaign).invite == gm.campaign.invite


def test_the_seats_other_devices_are_shut_out(gm, pia):
    tablet = new_device(gm, pia)
    link = lost_phone_link(gm, pia)
    assert pia.get("party").status_code == 200
    take(link)
    assert [each.get("party").status_code for each in (pia, tablet)] == [404, 404]
    assert "was shut out of The Sunken Keep" in text(pia.client.get("/"))


def test_a_second_lost_phone_shuts_the_first_replacement_out(gm, pia):
    first = take(lost_phone_link(gm, pia))
    second = take(lost_phone_link(gm, pia))
    assert [each.get(gm.url("party")).status_code for each in (first, second)] == [404, 200]


def test_it_neither_opens_nor_closes_the_accounts_other_campaigns(gm, pia):
    own = MemberFactory(person=pia.member.person, is_gm=True).campaign.get_absolute_url()
    phone = take(lost_phone_link(gm, pia))
    assert not signed_in_as(phone)
    assert [each.get(own).status_code for each in (phone, pia.client)] == [404, 200]


def test_the_password_still_opens_the_seat(gm, pia, hedda):
    pia.client.post("/account/", PASSWORD)
    take(lost_phone_link(gm, pia))
    with_password(pia).do("mark-stress", hedda)


def test_a_password_that_the_players_own_laptop_adds_afterwards_opens_the_seat(gm, pia):
    laptop = browser()
    send(laptop, SignInLink.issue(pia.member.person, SignInLink.LONG), "Sign in")
    take(lost_phone_link(gm, pia), laptop)
    send(laptop, "/account/", "Add a password", **PASSWORD)
    assert with_password(pia).get("party").status_code == 200
    assert pia.get("party").status_code == 404


def test_one_gms_link_does_not_bring_a_phone_back_to_another_gms_table(gm, pia):
    other_gm = Seat(MemberFactory(is_gm=True))
    there = Seat(MemberFactory(campaign=other_gm.campaign, person=pia.member.person))
    take(lost_phone_link(other_gm, there))
    take(lost_phone_link(gm, pia), pia.client)
    assert pia.get("party").status_code == 200
    assert seated(there, pia.client).get("party").status_code == 404


def test_a_link_from_the_terminal_opens_the_seat(gm, pia, hedda):
    take(lost_phone_link(gm, pia))
    by_link(pia, SignInLink.issue(pia.member.person, SignInLink.LONG)).do("mark-stress", hedda)


def test_the_lost_phone_cannot_return_by_a_password_that_it_adds(gm, pia):
    take(lost_phone_link(gm, pia))
    pia.client.post("/account/", PASSWORD)
    assert with_password(pia).get("party").status_code == 404


def test_the_lost_phone_cannot_return_by_a_link_that_it_makes(gm, pia):
    take(lost_phone_link(gm, pia))
    page = pia.client.post("/account/another-device/").text
    assert by_link(pia, re.search(r"/sign-in/[\w-]+/", page)[0]).get("party").status_code == 404


def test_the_lost_phone_must_knock_under_any_name(gm, pia):
    take(lost_phone_link(gm, pia))
    pia.client.post(invite(gm), {"namesake": "on"})
    send(browser(), invite(gm), "Join", name="Somebody else")
    assert len(waiting(gm)) == 2
    assert pia.get("party").status_code == 404


def test_the_lost_phone_cannot_delete_the_seat_with_the_account(gm, pia, hedda):
    phone = seated(pia, take(lost_phone_link(gm, pia)))
    pia.client.post("/account/delete/", {"sure": "delete"})
    assert not Person.objects.filter(pk=pia.member.person_id).exists()
    phone.do("mark-stress", hedda)


def test_a_found_phone_knocks(gm, pia, hedda):
    take(lost_phone_link(gm, pia))
    knock(gm, "Pia", pia.client)
    let_in(gm)
    pia.do("mark-stress", hedda)


def test_only_a_gm_undoes_it(gm, pia, hedda):
    tablet = new_device(gm, pia)
    phone = seated(pia, take(lost_phone_link(gm, pia)))
    assert "Pia has a new phone" in gm.read("log")
    assert phone.post("undo", gm.latest).status_code == 403
    gm.undo()
    assert [each.get("party").status_code for each in (pia, tablet, phone)] == [200, 200, 404]


def test_it_can_be_undone_after_a_device_that_it_shut_out_has_knocked(gm, pia):
    tablet = new_device(gm, pia)
    take(lost_phone_link(gm, pia))
    replaced = gm.latest
    knock(gm, "Pia", tablet.client)
    gm.undo(replaced, through=gm.latest.number)
    assert (tablet.get("party").status_code, waiting(gm)) == (200, [])


def test_a_co_gm_keeps_the_role_and_the_old_phone_loses_the_screen(gm, otto):
    gm.do("set-role", otto.member, role="gm")
    gm.do("link-screen")
    screen = f"/screen/{fresh(gm.campaign).screen}/"
    assert take(lost_phone_link(gm, otto)).get(gm.url("invite")).status_code == 200
    assert browser().get(screen).status_code == 404


def test_a_device_with_another_seat_does_not_spend_it(gm, pia, otto):
    link = lost_phone_link(gm, pia)
    for seat in (gm, otto):
        assert "for the new phone of Pia" in text(seat.client.post(link))
    take(link)


def test_a_gm_is_sent_to_their_account_for_a_phone_of_their_own(gm):
    assert "Your account" in gm.refusal("lost-phone", gm.member)


@pytest.mark.parametrize(
    "since", ["expired", "removed", "demoted", "signed out", "shut out", "another used"]
)
def test_a_link_ends_with_what_it_stood_on(gm, pia, otto, since):
    gm.do("set-role", otto.member, role="gm")
    link = lost_phone_link(otto, pia)
    match since:
        case "expired":
            SeatLink.objects.update(expires=timezone.now())
        case "removed":
            gm.do("remove-member", pia.member)
        case "demoted":
            gm.do("set-role", otto.member, role="player")
        case "signed out":
            otto.client.post("/sign-out/")
        case "shut out":
            take(lost_phone_link(gm, otto))
        case "another used":
            take(lost_phone_link(gm, pia))
            gm.undo()
    assert browser().get(link).status_code == 410
