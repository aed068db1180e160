from django.test import Client

from campaigns.accounts.models import Person
from campaigns.models import Campaign
from tests.seats import fresh, text


def invite(campaign):
    return f"/join/{fresh(campaign).invite}/"


def test_a_player_joins_with_a_name_and_lands_on_a_new_character(gm, campaign, client):
    client.get(invite(campaign))
    assert not Person.objects.filter(name="Nico").exists()
    assert "New character" in text(client.post(invite(campaign), {"name": "Nico"}, follow=True))
    assert "Nico joins the table" in gm.read("log")


def test_opening_the_invite_again_adds_nobody(pia, campaign):
    pia.client.post(invite(campaign))
    assert campaign.members.count() == 1


def test_a_player_here_is_gm_there(pia):
    pia.client.post("/", {"name": "Barrow Hills"})
    assert Campaign.objects.get(name="Barrow Hills").members.get().is_gm
    assert "The Sunken Keep Player Barrow Hills GM" in text(pia.client.get("/"))


def test_a_replaced_invite_stops_working(gm, campaign):
    old = invite(campaign)
    gm.do("replace-invite")
    assert Client().post(old, {"name": "Late"}).status_code == 404
    assert Client().get(invite(campaign)).status_code == 200


def test_the_invite_page_says_when_other_devices_cannot_reach_the_server(gm, settings):
    def page():
        return text(gm.client.get(gm.url("invite"), headers={"host": "127.0.0.1:8000"}))

    assert "Other devices cannot reach this server" in page()
    settings.LAN_URL = "http://table.test:8000"
    assert "cannot reach" not in page()


def test_a_removed_member_is_an_outsider_until_that_is_undone(gm, pia, hedda):
    gm.do("remove-member", pia.member)
    assert pia.get("sheet", hedda).status_code == 404
    gm.undo()
    assert "Hedda" in pia.read("sheet", hedda)


def test_a_co_gm_acts_for_any_character_but_cannot_undo_once_demoted(gm, otto, hedda):
    gm.do("set-role", otto.member, role="gm")
    otto.do("mark-stress", hedda)
    marked = otto.latest
    otto.do("set-role", otto.member, role="player")
    assert "Only the GM" in otto.refusal("undo", otto.latest)
    assert "Only the GM" in otto.refusal("undo", marked)


def test_a_campaign_keeps_a_gm(gm):
    assert "needs a GM" in gm.refusal("set-role", gm.member, role="player")
    assert "needs a GM" in gm.refusal("remove-member", gm.member)


def test_a_character_handed_over_leaves_its_old_player(gm, pia, otto, hedda):
    gm.do("hand-over", hedda, member=otto.member.pk)
    otto.do("mark-stress", hedda)
    assert pia.post("mark-stress", hedda).status_code == 403
