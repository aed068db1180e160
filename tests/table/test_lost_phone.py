import re

import pytest
from django.utils import timezone

from campaigns.models import SeatLink
from tests.factories import MemberFactory
from tests.forms import browser, send, signed_in_as
from tests.seats import Seat, fresh, text


def link_for(gm, seat):
    return re.search(r"/join/[\w-]+/seat/", gm.post("lost-phone", seat.member).text)[0]


def take(link, phone=None):
    phone = phone or browser()
    assert send(phone, link, "Take the seat").status_code == 302
    return phone


def test_one_link_moves_the_seat_and_shuts_the_old_phone_out(gm, pia, hedda):
    old_invite, link = f"/join/{gm.campaign.invite}/", link_for(gm, pia)
    browser().get(link)
    assert "Hedda" in pia.read("sheet", hedda)
    phone = take(link)
    assert phone.get(pia.url("my-sheet")).url == hedda.get_absolute_url()
    assert [str(each) for each in gm.campaign.members.filter(removed=False)] == ["Greta", "Pia"]
    assert pia.get("sheet", hedda).status_code == 404
    assert browser().get(old_invite).status_code == 404
    assert "moved to another phone" in text(pia.client.post(f"/join/{fresh(gm.campaign).invite}/"))
    assert pia.get("sheet", hedda).status_code == 404
    assert browser().get(link).status_code == 410


def test_it_opens_nothing_else_of_that_account(gm, pia):
    person = pia.member.person
    person.is_host, person.username = True, "pia"
    person.save()
    own = MemberFactory(person=person, is_gm=True, campaign__name="Her Secrets").campaign
    phone = take(link_for(gm, pia))
    taker = signed_in_as(phone)
    assert (taker == person, taker.is_host, taker.username) == (False, False, None)
    assert phone.get(own.get_absolute_url()).status_code == 404
    assert pia.client.get(own.get_absolute_url()).status_code == 200


def test_only_a_gm_undoes_it(gm, pia, hedda):
    phone = take(link_for(gm, pia))
    taker = Seat(signed_in_as(phone).memberships.get())
    assert "Pia takes the seat of Pia on a new phone" in gm.read("log")
    assert taker.post("undo", gm.latest).status_code == 403
    gm.undo()
    pia.do("mark-stress", hedda)
    assert taker.get("sheet", hedda).status_code == 404
    assert fresh(gm.campaign).invite == gm.campaign.invite


def test_someone_who_has_joined_again_gets_their_characters(gm, pia, hedda):
    phone = browser()
    send(phone, f"/join/{gm.campaign.invite}/", "Join", name="Pia again")
    take(link_for(gm, pia), phone)
    assert str(fresh(hedda).owner) == "Pia again"
    assert gm.campaign.members.filter(removed=False).count() == 2


def test_a_found_phone_can_have_the_seat_back(gm, pia, hedda):
    taker = Seat(signed_in_as(take(link_for(gm, pia))).memberships.get())
    take(link_for(gm, taker), pia.client)
    pia.do("mark-stress", hedda)


def test_a_co_gm_keeps_the_role_and_the_old_phone_loses_the_screen(gm, otto):
    gm.do("set-role", otto.member, role="gm")
    gm.do("link-screen")
    screen = f"/screen/{fresh(gm.campaign).screen}/"
    assert signed_in_as(take(link_for(gm, otto))).memberships.get().is_gm
    assert browser().get(screen).status_code == 404


def test_the_gm_or_the_old_account_does_not_spend_it(gm, pia):
    link = link_for(gm, pia)
    assert "for the new phone of Pia" in text(gm.client.post(link))
    assert "yours already" in text(pia.client.post(link))
    assert "Use another device" in gm.refusal("lost-phone", gm.member)
    take(link)


@pytest.mark.parametrize("since", ["expired", "removed", "demoted", "signed out", "another used"])
def test_a_link_ends_with_what_it_stood_on(gm, pia, otto, since):
    gm.do("set-role", otto.member, role="gm")
    link = link_for(otto, pia)
    match since:
        case "expired":
            SeatLink.objects.update(expires=timezone.now())
        case "removed":
            gm.do("remove-member", pia.member)
        case "demoted":
            gm.do("set-role", otto.member, role="player")
        case "signed out":
            otto.client.post("/sign-out/")
        case "another used":
            take(link_for(gm, pia))
            gm.undo()
    assert browser().get(link).status_code == 410
