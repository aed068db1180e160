import os
import random

import pytest

from tests.factories import CharacterFactory
from tests.fights import add_foe
from tests.following import Page, element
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
    assert 'class="entry undone"' in element(gm.get("party", since=1).text, "entry-1")


def test_a_page_ahead_of_the_server_is_redrawn_whole(gm, hedda):
    response = gm.get("party", since=99)
    assert "Hedda" in response.text
    assert response["Scarbook-At"] == "0"


def test_a_roll_that_writes_nothing_on_a_sheet_does_not_send_the_sheet(gm, pia, hedda):
    gm.do("start-session")
    pia.fail_a_roll(hedda)
    changes = pia.read("sheet", hedda, since=1)
    assert "Take it" in changes
    assert "Weapons" not in changes


def test_a_sheet_follows_its_players_retainer_and_no_other_sheet(gm, pia, otto, hedda, nettle):
    folco = CharacterFactory(owner=pia.member, name="Folco", is_ally=True)
    wolves = add_foe(gm, "2 wolves", "3")
    gm.do("to-blows")
    page = Page(pia, "sheet", hedda)
    otto.do("roll", nettle, action="smash", against=wolves.key, dice=[1, 20])
    assert not page.check()
    pia.do("roll", folco, action="smash", against=wolves.key, dice=[1, 20])
    assert page.check()


def test_a_page_asks_only_when_it_shows_what_changed(gm, pia, otto, hedda, nettle):
    wolves = add_foe(gm, "2 wolves", "3")
    gm.do("to-blows")
    pages = {"gm": Page(gm, "party"), "pia": Page(pia, "sheet", hedda)}
    pages["otto"] = Page(otto, "sheet", nettle)

    def who_asks():
        return [name for name, page in pages.items() if page.check()]

    pia.do("roll", hedda, action="smash", against=wolves.key, push="effect", dice=[1, 1])
    assert who_asks() == ["gm", "pia"]
    otto.do("add-wound", nettle, severity="serious")
    assert who_asks() == ["gm", "otto"]
    gm.do("next-round")
    assert who_asks() == ["gm", "pia", "otto"]
    gm.edit(wolves, "notes", "Hungry")
    assert who_asks() == ["gm"]


@pytest.mark.parametrize("field", ["notes", "score"])
def test_a_wholly_secret_move_changes_nothing_that_players_are_sent(gm, pia, hedda, field):
    troll = add_foe(gm, "Troll", "6", score_hidden="on")
    page = Page(pia, "party")
    gm.edit(troll, field, "13")
    gm.do("skill", hedda, skill="listen", secret="on")
    gm.undo()
    assert page.update() == {"changed": [], "html": ""}


def test_a_line_is_pushed_with_undo_only_for_those_who_may(gm, pia, otto, hedda):
    gm.do("start-session")
    pages = [Page(seat, "party") for seat in (gm, pia, otto)]
    pia.do("remark", text="Onward")
    lines = [page.update()["html"] for page in pages]
    assert ["Onward" in each for each in lines] == [True, True, True]
    assert ["/undo/" in each for each in lines] == [True, True, False]


def test_a_moves_answer_brings_its_own_pages_changes(gm, pia, hedda):
    gm.do("start-session")

    def answer(page):
        headers = {"HX-Request": "true", "Scarbook-Page": f"{page}?since={gm.latest.number}"}
        return pia.client.post(pia.url("add-item", hedda), {"name": "Rope"}, headers=headers)

    followed = answer(pia.url("sheet", hedda))
    assert 'class="sheet"' in followed.text.split("<!--changes-->")[1]
    assert followed["Scarbook-At"] == followed["Scarbook-Moved"] == "2"
    for page in (pia.url("bestiary"), pia.url("export-campaign"), "/nowhere/", "//[", "/account/"):
        assert answer(page).status_code == 204


def test_an_open_sheet_follows_the_deletion_of_another_character(gm, pia, hedda):
    tobit = CharacterFactory(owner=pia.member, name="Tobit")
    pia.do("add-wound", tobit, severity="critical")
    page = Page(pia, "sheet", hedda)
    assert "Tobit" in page.shown["main"]
    gm.do("delete-character", tobit)
    page.check()
    assert "Tobit" not in page.shown["main"] + page.shown["docket"]
    assert "dying" not in page.shown["tabs"]


def test_the_party_follows_a_new_name_of_an_account(gm, pia, hedda):
    page = Page(gm, "party")
    pia.client.post("/account/", {"name": "Pippa"})
    page.check()
    assert "Pippa" in page.shown["main"]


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
        ("add-wound", [ally], {"severity": "critical"}),
        ("add-item", [nettle], {"name": "Rope"}),
        ("skill", [hedda], {"skill": "listen", "secret": "on"}),
        ("add-house-class", [], {"name": "Ranger"}),
        ("end-fight", [], {}),
        ("delete-character", [ally], {}),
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


def test_the_table_page_follows_who_plays_whom(gm, otto, hedda):
    page = Page(gm, "table")
    gm.do("hand-over", hedda, member=otto.member.pk)
    page.take_in(page.ask(since=page.at))
    assert "Hedda" in element(page.shown["main"], f"member-{otto.member.pk}")
    assert "Otto" in element(page.shown["main"], f"played-{hedda.pk}")
    gm.do("delete-character", hedda)
    page.take_in(page.ask(since=page.at))
    assert "Hedda" not in page.shown["main"]
