"""A device that the server does not know asks for its old seat."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.accounts.models import Device, Person, SignInLink
from campaigns.models import Knock, Member
from scarbook.table.moves.knocks import MOST_WAITING
from tests.factories import CharacterFactory, MemberFactory
from tests.forms import browser, hidden_fields, send, signed_in_as
from tests.knocking import invite, knock, let_in, new_device, offered, seated, waiting
from tests.seats import Seat, fresh, text

POLLING = {"HX-Request": "true"}


def headcount():
    return Person.objects.count(), Member.objects.count()


def test_the_invite_offers_the_seats_before_a_new_name(gm, hedda, nettle):
    page = text(browser().get(invite(gm)))
    assert "Pia Hedda Otto Nettle Greta GM I am new here" in page


def test_a_knock_opens_nothing_until_it_is_answered(gm, pia, hedda):
    phone = knock(gm, "Pia")
    assert "You are knocking as Pia" in text(phone.get(invite(gm)))
    assert phone.get(hedda.get_absolute_url()).status_code == 404


def test_a_device_that_is_let_in_lands_on_its_sheet(gm, pia, hedda):
    phone = knock(gm, "Pia")
    let_in(gm)
    assert phone.get(invite(gm), follow=True).request["PATH_INFO"] == hedda.get_absolute_url()


def test_letting_in_makes_no_member_or_account(gm, pia):
    before = headcount()
    new_device(gm, pia).client.get(invite(gm))
    assert headcount() == before


def test_letting_in_shuts_nobody_out(gm, pia, hedda):
    second, third = new_device(gm, pia), new_device(gm, pia)
    for device in (pia, second, third):
        device.do("mark-stress", hedda)
    assert fresh(hedda).stress == 3


def test_the_waiting_page_reloads_once_there_is_an_answer(gm, pia):
    phone = knock(gm, "Pia")
    assert "HX-Refresh" not in phone.get(f"{invite(gm)}?knocked", headers=POLLING)
    let_in(gm)
    assert "HX-Refresh" in phone.get(f"{invite(gm)}?knocked", headers=POLLING)


def test_the_waiting_page_reloads_if_the_server_has_forgotten_the_device(gm, pia):
    phone = knock(gm, "Pia")
    Device.objects.filter(person=None).delete()  # as restoring a backup does
    assert phone.get(f"{invite(gm)}?knocked", headers=POLLING)["HX-Refresh"] == "true"


@pytest.mark.parametrize("first", ["knocks", "joins"])
def test_an_invites_second_tab_follows_the_first(gm, pia, first):
    phone = browser()
    second_tab = hidden_fields(phone.get(invite(gm)).text, "Join") | {"name": "Nico"}
    knock(gm, "Pia", phone) if first == "knocks" else send(phone, invite(gm), "Join", name="Nico")
    before = headcount()
    page = text(phone.post(invite(gm), second_tab, follow=True))
    assert ("You are knocking as Pia" if first == "knocks" else "New character") in page
    assert headcount() == before


def test_an_open_page_of_the_gms_learns_of_a_knock(gm, pia):
    since = fresh(gm.campaign).at
    gm.get("log")
    knock(gm, "Pia")
    assert "Knocking Pia" in gm.read("log", since=since)


def test_players_do_not_see_who_knocks(gm, pia, otto):
    knock(gm, "Pia")
    assert "knock" not in otto.read("party").lower() + otto.read("log", edits="on").lower()


def test_a_player_reads_that_a_device_has_their_seat(gm, pia):
    new_device(gm, pia)
    assert "Let in on a new device: Pia" in pia.read("log")


def test_all_is_those_whom_the_gm_saw(gm, pia, otto):
    first = knock(gm, "Pia")
    seen = waiting(gm)
    late = knock(gm, "Otto")
    gm.do("let-in", knocks=" ".join(seen), all="")
    assert [each.get(gm.url("party")).status_code for each in (first, late)] == [200, 404]


def test_all_leaves_out_a_gms_seat(gm, pia):
    phones = knock(gm, "Pia"), knock(gm, "Greta")
    assert "as a GM, who sees every secret" in gm.read("party")
    let_in(gm, all="")
    assert [each.get(gm.url("party")).status_code for each in phones] == [200, 404]


def test_a_second_answer_changes_nothing(gm, pia):
    phone = knock(gm, "Pia")
    (pk,) = waiting(gm)
    gm.do("let-in", knocks=pk)
    latest = gm.latest
    gm.do("let-in", knocks=pk)
    gm.do("turn-away", knocks=pk)
    assert gm.latest == latest
    assert phone.get(gm.url("party")).status_code == 200


def test_a_second_tap_on_a_seat_is_one_knock_from_one_device(gm, pia):
    phone = browser()
    form = hidden_fields(phone.get(invite(gm)).text, "Is one") | {"seat": offered(gm)["Pia"]}
    browser(like=phone).post(invite(gm), form)  # its answer is dropped
    phone.post(invite(gm), form)
    assert len(waiting(gm)) == 1
    let_in(gm)
    assert phone.get(gm.url("party")).status_code == 200


def test_a_device_that_is_turned_away_is_told(gm, pia):
    phone = knock(gm, "Pia")
    gm.do("turn-away", knocks=waiting(gm)[0])
    assert "did not let this device in" in text(phone.get(f"{invite(gm)}?knocked"))
    assert not waiting(gm)


def test_a_wrong_seat_can_be_taken_back(gm, pia, otto):
    phone = knock(gm, "Otto")
    send(phone, invite(gm), "Choose another seat", withdraw="")
    assert not waiting(gm)
    knock(gm, "Pia", phone)
    assert "Knocking Pia" in gm.read("party")


def test_undo_puts_a_device_back_outside(gm, pia, hedda):
    phone = new_device(gm, pia)
    answer = gm.latest
    phone.do("mark-stress", hedda)
    gm.undo(answer)
    assert phone.get("party").status_code == 404
    assert fresh(hedda).stress == 1


def test_replacing_the_invite_ends_the_knocks_that_came_by_it(gm, pia):
    old, phone = invite(gm), knock(gm, "Pia")
    gm.do("replace-invite")
    assert not waiting(gm)
    assert "HX-Refresh" in phone.get(f"{old}?knocked", headers=POLLING)


def test_only_so_many_devices_can_wait(gm, pia):
    Knock.objects.bulk_create(
        Knock(campaign=gm.campaign, tag=str(tag), seat=pia.member) for tag in range(MOST_WAITING)
    )
    answer = send(browser(), invite(gm), "Is one", seat=offered(gm)["Pia"])
    assert "50 devices are waiting already" in text(answer)


def test_a_seat_that_has_gone_is_refused(gm, pia):
    key = offered(gm)["Pia"]
    gm.do("remove-member", pia.member)
    assert "not on offer" in text(send(browser(), invite(gm), "Is one", seat=key))


def test_a_knock_goes_with_its_seats_account(gm, pia):
    knock(gm, "Pia")
    pia.client.post("/account/delete/", {"sure": "delete"})
    assert not waiting(gm)


@pytest.mark.parametrize("typed", ["Pia", " pia ", "PÍA"])
def test_a_seated_name_leads_to_the_same_question(gm, pia, hedda, typed):
    before = headcount()
    page = text(send(browser(), invite(gm), "Join", name=typed))
    assert "Is one of these you? Pia Hedda No, I am new here" in page
    assert headcount() == before


def test_a_namesake_can_still_join(gm, pia):
    phone = browser()
    question = send(phone, invite(gm), "Join", name="Pia")
    phone.post(invite(gm), hidden_fields(question.text, "No, I am new here"))
    assert signed_in_as(phone) not in (None, pia.member.person)


# What a seat opens


def test_a_seat_opens_no_other_campaign(gm, pia):
    own = MemberFactory(person=pia.member.person, is_gm=True, campaign__name="Her Secrets")
    phone = new_device(gm, pia).client
    assert phone.get(own.campaign.get_absolute_url()).status_code == 404
    assert "Her Secrets" not in phone.get("/").text


def test_a_seat_opens_nothing_of_the_account(gm, pia):
    phone = new_device(gm, pia).client
    phone.get(invite(gm))
    before = list(Person.objects.values())
    phone.post("/account/", {"name": "Mallory"})
    phone.post("/account/", {"username": "mallory", "password": "a long secret"})
    phone.post("/language/", {"language": "it"})
    phone.post("/", {"name": "A campaign"})
    for path in ("/account/another-device/", "/account/delete/", "/import/"):
        assert phone.post(path, {"sure": "delete"}).url.startswith("/sign-in/")
    assert list(Person.objects.values()) == before
    assert Member.objects.count() == 2


def test_a_seat_has_a_start_a_list_and_a_theme(gm, pia):
    phone = new_device(gm, pia).client
    assert phone.get("/start/").url == pia.url("my-sheet")
    assert "The Sunken Keep Player" in text(phone.get("/"))
    assert phone.post("/theme/", {"theme": "dark"}).cookies["scarbook-theme"].value == "dark"


def test_a_seat_brings_its_players_language(gm, pia):
    Person.objects.filter(name="Pia").update(language="it")
    phone = new_device(gm, pia).client
    assert '<html lang="it"' in phone.get(invite(gm), follow=True).text


def test_a_seats_cookie_is_renewed(gm, pia, time_machine, settings):
    phone = new_device(gm, pia)
    time_machine.move_to(timezone.now() + timedelta(days=7))
    assert settings.SESSION_COOKIE_NAME in phone.get("party").cookies


def test_a_missing_row_is_a_verdict_for_a_seat_too(gm, pia):
    assert "Retry-After" not in new_device(gm, pia).post("mark-stress", 999)


def test_a_seat_outlasts_joining_another_table(gm, pia):
    phone = new_device(gm, pia).client
    other = Seat(MemberFactory(is_gm=True))
    send(phone, invite(other), "Join", name="Pia")
    assert [phone.get(each.url("party")).status_code for each in (gm, other)] == [200, 200]


def test_a_device_with_two_seats_at_a_table_lists_it_once(gm, pia, otto):
    tablet = new_device(gm, pia).client
    tablet.post(SignInLink.issue(otto.member.person, SignInLink.LONG))
    assert text(tablet.get("/")).count(gm.campaign.name) == 1


def test_a_seat_alone_is_not_offered_a_password(gm, pia):
    assert "Add a password" in pia.read("table")
    assert "Add a password" not in new_device(gm, pia).read("table")


def test_a_gms_seat_can_restore_its_campaign(gm):
    tablet = new_device(gm, gm)
    tablet.do("delete-campaign")
    tablet.client.post("/restore/", {"member": gm.member.pk})
    assert tablet.get("party").status_code == 200


def test_signing_out_gives_the_seat_up(gm, pia):
    phone = new_device(gm, pia)
    same_cookie = browser(like=phone.client)
    phone.client.post("/sign-out/")
    assert same_cookie.get(gm.url("party")).status_code == 404


def test_a_player_shuts_out_a_device_that_was_let_in(gm, pia, otto):
    phone = new_device(gm, pia)
    assert "Let in by a GM" in text(pia.client.get("/account/"))
    choice = {"knock": Knock.objects.get().pk}
    otto.client.post("/account/devices/shut-out/", choice)
    assert phone.get("party").status_code == 200
    pia.client.post("/account/devices/shut-out/", choice)
    assert phone.get("party").status_code == 404


# Removed members


def test_a_removed_member_must_knock(gm, pia, hedda):
    gm.do("remove-member", pia.member)
    pia.client.post(invite(gm))
    assert pia.get("party").status_code == 404
    assert "Pia whom a GM removed" in gm.read("party")
    let_in(gm)
    pia.do("mark-stress", hedda)


def test_a_removed_member_knocks_on_a_new_invite_too(gm, pia):
    gm.do("remove-member", pia.member)
    gm.do("replace-invite")
    pia.client.post(invite(gm))
    send(browser(), invite(gm), "Join", name="pia")
    assert gm.read("party").count("Pia whom a GM removed") == 2


def test_all_leaves_out_a_removed_member(gm, pia):
    gm.do("remove-member", pia.member)
    pia.client.post(invite(gm))
    let_in(gm, all="")
    assert pia.get("party").status_code == 404


def test_removing_a_member_ends_the_devices_that_were_let_in(gm, pia):
    phone = new_device(gm, pia)
    gm.do("remove-member", pia.member)
    assert phone.get("party").status_code == 404


def test_letting_in_a_removed_members_name_lets_in_none_of_their_old_devices(gm, pia):
    tablet, phone = new_device(gm, pia), browser()
    gm.do("remove-member", pia.member)
    send(phone, invite(gm), "Join", name="Pia")
    let_in(gm)
    devices = (seated(pia, phone), tablet, pia)
    assert [each.get("party").status_code for each in devices] == [200, 404, 404]


def test_a_new_name_knocks_while_a_removed_member_knows_the_invite(gm, pia):
    gm.do("remove-member", pia.member)
    before, phone = headcount(), browser()
    send(phone, invite(gm), "Join", name="Nico")
    assert headcount() == before
    assert "new players must knock too" in gm.read("invite")
    let_in(gm)
    assert "New character" in text(phone.get(invite(gm), follow=True))
    assert signed_in_as(phone).name == "Nico"


@pytest.mark.parametrize("then", ["replace-invite", "undo"])
def test_newcomers_walk_in_again_once_no_outsider_knows_the_invite(gm, pia, then):
    gm.do("remove-member", pia.member)
    gm.undo() if then == "undo" else gm.do(then)
    assert send(browser(), invite(gm), "Join", name="Nico").url == gm.url("my-sheet")


# An imported campaign's players


@pytest.fixture
def orsola(gm):
    return CharacterFactory(owner=None, campaign=gm.campaign, name="Orsola", former_player="Elena")


def test_a_former_player_gets_their_characters_and_an_account(gm, orsola):
    assert "Elena Orsola" in text(browser().get(invite(gm)))
    phone = knock(gm, "Elena")
    assert fresh(orsola).owner is None
    let_in(gm)
    assert phone.get(invite(gm), follow=True).request["PATH_INFO"] == orsola.get_absolute_url()
    assert signed_in_as(phone) == fresh(orsola).owner.person


def test_a_former_players_two_devices_share_one_seat(gm, orsola):
    phones = knock(gm, "Elena"), knock(gm, "Elena")
    let_in(gm, all="")
    assert list(offered(gm)) == ["Elena", "Greta"]
    for phone in phones[::-1]:
        assert phone.get(invite(gm), follow=True).request["PATH_INFO"] == orsola.get_absolute_url()
    assert Device.objects.filter(person__name="Elena").count() == 1


def test_a_former_player_who_is_signed_in_keeps_their_account(gm, orsola):
    elsewhere = Seat(MemberFactory(person__name="Elena"))
    knock(gm, "Elena", elsewhere.client)
    let_in(gm)
    assert fresh(orsola).owner.person == elsewhere.member.person


def test_a_former_seat_gives_a_removed_member_no_way_back_to_their_own(gm, pia, hedda, orsola):
    gm.do("remove-member", pia.member)
    phone = seated(pia, knock(gm, "Elena", pia.client))
    let_in(gm)
    phone.do("mark-stress", orsola)
    assert phone.post("mark-stress", hedda).status_code == 403


def test_undo_makes_a_former_player_of_them_again(gm, orsola):
    phone = knock(gm, "Elena")
    let_in(gm)
    gm.undo()
    assert offered(gm)["Elena"] == "former:Elena"
    assert phone.get(gm.url("party")).status_code == 404


def test_letting_in_again_after_an_undo_makes_no_second_account(gm, orsola):
    phone = knock(gm, "Elena")
    let_in(gm)
    phone.get(invite(gm))
    before = headcount()
    gm.undo()
    let_in(gm)
    assert headcount() == before
    assert signed_in_as(phone) == fresh(orsola).owner.person
