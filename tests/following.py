"""A page left open, which does with each change what the browser's scripts do."""

import re
from functools import partial

from django.conf import settings
from django.test import override_settings

from campaigns.live.updates import Wanted, make
from tests.seats import fresh

DUMMY = "django.core.cache.backends.dummy.DummyCache"
NO_CACHE = {name: {"BACKEND": DUMMY} for name in settings.CACHES}
PLACEHOLDER = re.compile(r'<\w+ id="([\w-]+)" data-unchanged></\w+>')


def element(html, id):
    if not (start := re.search(rf'<(\w+)[^>]*\sid="{id}"', html)):
        return None
    depth = 0
    for tag in re.compile(rf"<(/?){start[1]}\b[^>]*>").finditer(html, start.start()):
        if not (depth := depth + (-1 if tag[1] else 1)):
            break
    return html[start.start() : tag.end()]


def parts(response):
    found = {id: element(response.text, id) for id in ("tabs", "clock", "main", "room", "docket")}
    return {id: html for id, html in found.items() if html}


class Page:
    def __init__(self, seat, *route):
        self.member, self.ask = seat.member, partial(seat.get, *route)
        self.shown = {}
        self.take_in(self.ask())

    def take_in(self, response):
        held = "".join(self.shown.values())
        for id, html in parts(response).items():
            self.shown[id] = PLACEHOLDER.sub(lambda found: element(held, found[1]), html)
        self.at = int(response["Scarbook-At"])
        self.follows = set(response["Scarbook-Follows"].split())

    def update(self):
        """What its socket would say."""
        campaign = fresh(self.member.campaign)
        wanted = Wanted(campaign.pk, self.member.is_gm, "en", self.at, campaign.at)
        return make(wanted).for_member(self.member.pk)

    def check(self):
        """Follow, and compare with a page drawn from nothing. Returns whether it had to ask."""
        asks = bool(self.follows & {"*", *self.update()["changed"]})
        if asks:
            self.take_in(self.ask(since=self.at))
        self.at = fresh(self.member.campaign).at
        with override_settings(CACHES=NO_CACHE):
            afresh = parts(self.ask())
        assert set(afresh) - {"room"} == {"tabs", "clock", "main", "docket"}
        assert self.shown == afresh
        assert parts(self.ask()) == afresh
        return asks
