"""What the server does for the browser's outbox, and for taps on a page that has gone stale."""

import json
from html.parser import HTMLParser

import pytest
from django.test import Client

from campaigns.journal.models import Entry
from foes.models import Encounter, Figure, Foe
from tests.seats import contents, fresh


class Controls(HTMLParser):
    """Each control that posts, with the body that it would send."""

    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if "hx-post" in given:
            body = json.loads(given.get("hx-vals", "{}"))
            body |= {given["name"]: given.get("value", "")} if "name" in given else {}
            self.found.append((given["hx-post"], body))


def taps(seat, page, ending):
    """The page's buttons whose address ends so, to be tapped however stale they get."""

    def tapper(url, body):
        return lambda **more: seat.client.post(url, body | more, headers={"HX-Request": "true"})

    return [tapper(url, body) for url, body in Controls(page.text).found if url.endswith(ending)]


def counts_once(tap, **more):
    assert "Scarbook-Moved" in tap(**more)
    before = contents(), Entry.objects.count()
    assert "Look again" in tap(**more).json()["message"]
    assert (contents(), Entry.objects.count()) == before


@pytest.mark.parametrize(
    ("ending", "place"), [("/wounds/add/", 0), ("/wounds/add/", 1), ("/mark/", -1)]
)
def test_a_wound_or_a_use_of_armour_is_marked_once(pia, hedda, ending, place):
    pia.do("wear-armour", hedda, weight="light")
    counts_once(taps(pia, pia.get("sheet", hedda), ending)[place])


def test_boxes_tapped_in_turn_on_a_stale_page_all_count(pia, hedda):
    first, second, third, _last = taps(pia, pia.get("sheet", hedda), "/stress/mark/")
    for tap in (first, second, third):
        counts_once(tap)
    assert fresh(hedda).stress == 3
    counts_once(taps(pia, pia.get("sheet", hedda), "/stress/clear/")[-1])
    assert fresh(hedda).stress == 2


def test_the_second_tend_does_not_treat_the_wound(gm, pia, hedda):
    pia.do("add-wound", hedda, severity="critical")
    page = pia.get("sheet", hedda)
    (tend,), (dead,) = taps(pia, page, "/aid/give/"), taps(pia, page, "/fate/")
    in_the_tray = taps(gm, gm.get("aid-tray", hedda), "/aid/give/")[0]
    counts_once(tend)
    assert in_the_tray(wound=hedda.wounds.get().pk).status_code == dead().status_code == 409
    assert not hedda.wounds.get().treated


def test_two_gms_begin_one_day(gm, hedda):
    counts_once(*taps(gm, gm.get("day"), "/day/new/"))
    assert fresh(gm.campaign).day == 2


def test_a_blow_that_now_lands_elsewhere_is_not_taken(gm, pia, hedda):
    pia.fail_a_roll(hedda)
    (take,) = taps(pia, pia.get("sheet", hedda), "/take/")
    for _ in range(2):
        gm.do("add-wound", hedda, severity="serious")
    assert take().status_code == 409
    assert not fresh(hedda).is_dying


def test_a_push_never_brings_a_trauma_unannounced(gm, pia, hedda):
    (roll,) = taps(pia, pia.get("attempt", hedda, action="smash"), "/roll/")
    for _ in range(3):
        gm.do("mark-stress", hedda)
    assert roll(action="smash", push="effect").status_code == 409
    assert roll(action="smash").status_code == 200


def test_an_encounter_is_brought_once_and_its_fight_ended_once(gm, hedda):
    gm.do("add-encounter", name="Crypt")
    gm.do("add-foe", name="2 ghouls", hit_dice="2", to=Encounter.objects.get().pk)
    counts_once(*taps(gm, gm.get("encounters"), "/bring/"))
    assert Figure.objects.count() == 2
    counts_once(*taps(gm, gm.get("foe", Foe.objects.get(place="scene")), "/keep/"))
    (ask,) = taps(gm, gm.get("party"), "/fight/end/")
    (end,) = taps(gm, ask(), "/fight/end/")
    assert "Bring in more of them" in gm.read("encounters")
    counts_once(end)
    counts_once(*taps(gm, gm.get("add-foes"), "/bring/"))
    assert end().status_code == 409


def test_links_and_shares_count_once(gm, hedda):
    counts_once(*taps(gm, gm.get("invite"), "/invite/replace/"))
    counts_once(*taps(gm, gm.get("table"), "/screen/link/"))
    gm.do("find-treasure", gp=10)
    counts_once(*taps(gm, gm.get("share-tray"), "/split/"), characters=hedda.pk)


def send(seat, route, *arguments, key="phone0001", body=(), **headers):
    named = {f"Scarbook-{name}": str(value) for name, value in headers.items()}
    named |= {"HX-Request": "true", "Idempotency-Key": key}
    return seat.client.post(seat.url(route, *arguments), dict(body), headers=named)


def test_a_move_from_before_a_restore_or_from_another_seat_is_not_made(gm, pia, hedda):
    assert send(pia, "mark-stress", hedda, epoch="old")["Scarbook-Unsent"] == "restored"
    assert "Retry-After" in send(gm, "mark-stress", hedda, member=pia.member.pk)
    assert "Retry-After" in Client().post(pia.url("mark-stress", hedda))
    assert fresh(hedda).stress == 0
    send(pia, "mark-stress", hedda, epoch=pia.campaign.epoch, member=pia.member.pk)
    assert fresh(hedda).stress == 1


def test_a_move_that_the_backup_holds_is_not_called_undone(pia, hedda):
    pia.do("mark-stress", hedda, key="answer-lost")
    headers = {"HX-Request": "true", "Idempotency-Key": "answer-lost", "Scarbook-Epoch": "old"}
    assert "Scarbook-Moved" in pia.client.post(pia.url("mark-stress", hedda), headers=headers)
    assert fresh(hedda).stress == 1


def test_a_late_roll_asks_unless_it_has_already_landed(pia, hedda):
    roll = {"action": "smash"}
    assert send(pia, "roll", hedda, body=roll, waited=60)["Scarbook-Unsent"] == "late"
    assert send(pia, "roll", hedda, body=roll, waited=1).status_code == 200
    assert send(pia, "roll", hedda, body=roll, waited=60).status_code == 200
    assert Entry.objects.filter(kind="roll").count() == 1
    assert send(pia, "mark-stress", hedda, key="phone0002", waited=60).status_code == 204
    forgotten = send(pia, "mark-stress", hedda, key="phone0003", waited=40 * 24 * 3600)
    assert forgotten["Scarbook-Unsent"] == "late"


def test_a_payment_that_waited_over_a_day_asks_first(pia, hedda):
    def pay(hours):
        body = {"value": "+5"}
        return send(pia, "edit-character", hedda, "gp", body=body, waited=hours * 3600)

    assert pay(hours=25)["Scarbook-Unsent"] == "late"
    assert fresh(hedda).gp == 0
    assert pay(hours=23).status_code == 204
    assert "Scarbook-Unsent" not in pay(hours=25)  # only its answer was lost
    assert fresh(hedda).gp == 5


def test_a_second_tap_counts_only_once_its_first_has_landed(pia, hedda):
    def tap(key, saw, repeats=""):
        body = {"severity": "minor", "saw_marked": saw}
        return send(pia, "add-wound", hedda, key=key, body=body, repeats=repeats).status_code

    assert (tap("a1", saw=1), tap("a2", saw=1, repeats="a1")) == (409, 409)
    assert (tap("a3", saw=0), tap("a4", saw=0, repeats="a3")) == (200, 200)
    assert hedda.wounds.count() == 2


def test_a_move_is_kept_while_its_campaign_is_deleted(gm, pia, hedda):
    gm.do("delete-campaign")
    assert "Retry-After" in send(pia, "mark-stress", hedda)


def test_a_move_on_a_row_that_is_gone_has_its_verdict(pia):
    answer = send(pia, "mark-stress", 999)
    assert (answer.status_code, "Retry-After" in answer) == (404, False)


def test_a_held_up_copy_of_a_refused_payment_is_never_paid(pia, hedda):
    def pay(key, value):
        body = {"value": value}
        return send(pia, "edit-character", hedda, "gp", key=key, body=body, device=key[:5])

    assert pay("phone0001", "-500").status_code == 422
    assert pay("phone0002", "+600").status_code == 204
    assert pay("phone0001", "-500").status_code == 422
    assert pay("other0001", "-5").status_code == 204
    assert fresh(hedda).gp == 595


def test_a_device_that_types_on_after_a_clash_does_not_clash_with_itself(gm, pia, hedda):
    gm.edit(hedda, "name", "Rusk", base="Hedda")
    pia.edit(hedda, "name", "Corvn", base="Hedda")
    pia.edit(hedda, "name", "Corvin", base="Corvn")
    assert fresh(hedda).name == "Rusk / Corvin"
