"""Foes for tests, added as a GM would."""

import re
from html import unescape

from foes.models import Foe


def add_foe(gm, name, hit_dice="1", **more):
    gm.do("add-foe", name=name, hit_dice=hit_dice, **more)
    return Foe.objects.latest("pk")


def look_up(gm, name, **more):
    return add_foe(gm, name, hit_dice="", **more)


def fields_of(response):
    """What a browser would send for the inputs on this page."""
    sent = {}
    for tag in re.findall(r"<input [^>]*>", response.text):
        given = dict(re.findall(r'([\w-]+)="([^"]*)"', tag))
        if "name" in given and (
            given.get("type") not in ("radio", "checkbox") or " checked" in tag
        ):
            sent.setdefault(given["name"], []).append(unescape(given.get("value", "on")))
    for name, options in re.findall(
        r'(?s)<select [^>]*?name="([^"]+)"(.*?)</select>', response.text
    ):
        if chosen := re.search(r'value="([^"]*)"\s+selected', options):
            sent[name] = [unescape(chosen[1])]
    return sent


def tell(seat, character, tray, **stakes):
    """Leave on the device what its page keeps when the GM sets the stakes of this tray."""
    occasion = re.search(r'data-occasion="([^"]+)"', seat.get("attempt", character, **tray).text)[1]
    earlier = [each.value for each in seat.client.cookies.values() if each.key == "told"]
    answers = [f"{occasion}{name}:{value}" for name, value in stakes.items()]
    seat.client.cookies["told"] = "|".join(earlier + answers)


def paste(gm, text, **changes):
    preview = gm.post("read-stat-blocks", text=text)
    gm.do("add-stat-blocks", **fields_of(preview) | changes)
    return preview
