"""Phones that come to a table by its invite."""

import re
from html import unescape

from tests.forms import browser, send
from tests.seats import Seat, fresh


def invite(gm):
    return f"/join/{fresh(gm.campaign).invite}/"


def offered(gm, phone=None):
    """The keys of the invite's seats, by name."""
    page = (phone or browser()).get(invite(gm)).text
    found = re.findall(r'name="seat" value="([^"]+)">\s*<b>(.*?)</b>', page)
    return {unescape(name): unescape(key) for key, name in found}


def knock(gm, name, phone=None):
    phone = phone or browser()
    answer = send(phone, invite(gm), "Is one of these you?", seat=offered(gm, phone)[name])
    assert answer.url.endswith("?knocked")
    return phone


def waiting(gm):
    """The knocks that the GM's page shows, the earliest first."""
    return re.findall(r'id="knock-(\d+)"', gm.get("party").text)[::-1]


def let_in(gm, **more):
    return gm.do("let-in", knocks=" ".join(waiting(gm)), **more)


def seated(seat, phone):
    """The seat, as used from this phone."""
    there = Seat.__new__(Seat)
    there.member, there.campaign, there.client = seat.member, seat.campaign, phone
    phone.handler.enforce_csrf_checks = False
    return there


def new_device(gm, seat):
    phone = knock(gm, str(seat.member))
    let_in(gm)
    return seated(seat, phone)


def lost_phone_link(gm, seat):
    return re.search(r"/join/[\w-]+/seat/", gm.post("lost-phone", seat.member).text)[0]
