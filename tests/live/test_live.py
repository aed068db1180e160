import os
import random
import re
from functools import partial

import pytest

from tests.factories import CharacterFactory
from tests.fights import add_foe
from tests.play.test_random_evenings import play, random_move


def test_a_page_is_sent_only_what_changed(gm, pia, hedda, nettle):
    gm.do("start-session")
    pia.do("mark-stress", hedda)
    pia.do("add-wound", hedda, severity="minor", words="Grazed")
    changes = gm.read("party", since=2)
    assert "Grazed" in changes
    assert "Nettle" not in changes
    assert "marks 1 stress" not in changes


def test_a_struck_entry_is_sent_again(gm, pia, hedda):
    pia.do("mark-stress", hedda)
    pia.undo()
    assert 'class="entry undone" id="entry-1"' in gm.get("party", since=1).text


def test_a_page_ahead_of_the_server_is_redrawn_whole(gm, hedda):
    response = gm.get("party", since=99)
    assert "Hedda" in response.text
    assert response["Scarbook-At"] == "0"


def test_a_roll_that_writes_nothing_on_a_sheet_sends_only_its_docket(gm, pia, hedda):
    gm.do("start-session")
    pia.fail_a_roll(hedda)
    assert set(regions(pia.get("sheet", hedda, since=1))) == {"docket"}


class Page:
    """A page left open, which takes in whatever regions each change sends."""

    def __init__(self, seat, *route):
        self.ask = partial(seat.get, *route)
        response = self.ask()
        self.shown, self.at = regions(response), response["Scarbook-At"]

    def check(self):
        changes, afresh = self.ask(since=self.at), self.ask()
        self.shown, self.at = self.shown | regions(changes), changes["Scarbook-At"]
        assert {"bar", "docket"} < set(regions(afresh))
        for name, html in regions(afresh).items():
            assert self.shown[name] == html


def regions(response):
    """Their HTML by id. The party's `main` is left to its rows, which are sent one by one."""
    html, found = response.text, {}
    for start in re.finditer(r'<(\w+)[^>]* id="(bar|main|docket|character-\d+)"[^>]*>', html):
        depth = 0
        for tag in re.compile(rf"<(/?){start[1]}\b").finditer(html, start.start()):
            if not (depth := depth + (-1 if tag[1] else 1)):
                break
        if not re.search("data-unchanged|ledger", start[0]):
            found[start[2]] = html[start.start() : tag.start()]
    return found


@pytest.mark.parametrize("seed", range(3 if "THOROUGH" in os.environ else 1))
def test_a_page_that_follows_every_change_equals_a_fresh_one(gm, pia, otto, hedda, nettle, seed):
    chance, ally = random.Random(seed), CharacterFactory(owner=pia.member, name="Tobit")
    wolves = add_foe(gm, "9 wolves", "3")
    pages = [Page(gm, "party"), Page(otto, "party"), Page(pia, "sheet", hedda)]
    pages.append(Page(gm, "sheet", hedda))
    rarer = [
        ("roll", [hedda], {"action": "smash", "against": wolves.key}),
        ("strike", [ally], {"foe": wolves.pk}),
        ("call", [], {"everyone": 1}),
        ("next-round", [], {}),
        ("hide-foe", [wolves], {"hidden": "on"}),
        ("edit-character", [ally, "name"], {"value": "Old Tobit"}),
        ("edit-character", [nettle, "name"], {"value": "Nettlewood"}),
        ("hand-over", [nettle], {"member": pia.member.pk}),
        ("set-fate", [ally], {"fate": "dead"}),
    ]

    def made(*move):
        before = gm.latest
        play(gm, *move)
        for page in pages if gm.latest != before else ():
            page.check()
        return gm.latest != before

    for rare in rarer:
        assert made(*rare)
        assert made("undo", [gm.latest], {})
    for _ in range(60 if "THOROUGH" in os.environ else 20):
        made(*random_move(chance))
