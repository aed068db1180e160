"""Any word that a reader sees in an entry finds it, and no word that they cannot see does."""

import csv
import io
import re
from html import unescape

import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from campaigns.common.prose import plain
from campaigns.common.search import Query, searchable
from campaigns.journal import index
from campaigns.journal.models import Entry, GameSession, Wording
from campaigns.journal.wording import worded
from scarbook.chronicle.spreadsheet import inert
from sheets.models import Item
from tests.fights import add_foe
from tests.furnished import furnish
from tests.journal.test_long_logs import repeat


def found(seat, q, **more):
    return set(map(int, re.findall(r'id="entry-(\d+)"', seat.get("log", q=q, **more).text)))


@pytest.mark.parametrize("language", ["en", "it"])
def test_each_word_finds_just_the_entries_that_show_it(gm, pia, hedda, language):
    furnish(gm, pia, hedda)
    gm.do("strike", hedda, foe=add_foe(gm, "Lurker", hidden="on").pk)
    with translation.override(language):
        seen = {
            reader: {
                entry.number: re.findall(r"\w+", plain(worded(entry.facts_for(reader))).lower())
                for entry in Entry.visible_to(reader)
            }
            for reader in (gm.member, pia.member)
        }
        words = {word for each in seen[gm.member].values() for word in each if word.isascii()}
        assert "lurker" in words
        for reader, entries in seen.items():
            index.catch_up(gm.campaign.pk, Entry.visible_to(reader))
            for word in {word for word in words if len(word) > 3} | {"wounded", "false", "greta"}:
                hits = index.saying(Entry.visible_to(reader), reader, Query(word))
                assert set(hits.values_list("number", flat=True)) == {
                    number for number in entries if any(w.startswith(word) for w in entries[number])
                }, word


def test_the_page_searches_in_the_readers_language(pia):
    pia.do("find-treasure", gp=1300)
    assert found(pia, "gp 1300") == found(pia, "1,300 treasure") == {pia.latest.number}
    assert found(pia, "tesoro") == found(pia, "300") == set()
    pia.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "it"
    assert (found(pia, "tesoro"), found(pia, "treasure")) == ({pia.latest.number}, set())
    assert len(pia.get("log-csv", q="tesoro").getvalue().splitlines()) == 2


@pytest.mark.parametrize(
    ("typed", "finds"),
    [("l'acqua", True), ("🎲", True), ("龍", True), ("tro", True), ("roll", False), ("…", False)],
)
def test_a_term_begins_a_word(typed, finds):
    assert Query(typed).finds("Troll, l’acqua🎲 赤龍…") == finds


SCRAPS = st.lists(st.sampled_from([*"12,. aè²龍'(", "000", "rat"]), max_size=12).map("".join)


@given(SCRAPS, SCRAPS, SCRAPS)
def test_a_text_is_found_just_when_its_words_have_every_term(before, typed, after):
    for query in (Query(typed), Query.phrase(typed)):
        for text in (before + typed + after, f"{before} {typed} {after}"):
            has_them = bool(query.terms) and all(term in searchable(text) for term in query.terms)
            assert query.finds(text) == has_them


def test_the_csv_is_the_same_from_the_index(gm, pia, hedda):
    furnish(gm, pia, hedda)
    gm.do("strike", hedda, foe=add_foe(gm, "Lurker", hidden="on").pk)
    worded_afresh = [seat.get("log-csv").getvalue() for seat in (gm, pia)]
    gm.read("search", q="rope")
    assert Wording.objects.count() == Entry.objects.count()
    assert [seat.get("log-csv").getvalue() for seat in (gm, pia)] == worded_afresh
    assert [b"Lurker" in each for each in worded_afresh] == [True, False]


def test_a_wound_named_afterwards_is_found_and_unfolded(pia, hedda):
    pia.do("add-wound", hedda, severity="minor")
    pia.edit(hedda.wounds.get(), "words", "Torn calf")
    assert found(pia, "calf") == {pia.latest.number}
    assert re.search(r'id="show-edits"\s+checked', pia.get("log", q="calf").text)


def test_a_secret_is_found_by_players_once_it_is_revealed(gm, pia):
    gm.do("throw", text="d6 ambush", secret="on")
    roll = gm.latest
    assert (found(gm, "secret ambush"), found(pia, "ambush")) == ({roll.number}, set())
    gm.do("reveal", roll)
    assert (found(gm, "secret ambush"), found(pia, "ambush")) == (set(), {roll.number})


def test_notes_are_searched_and_the_gms_only_for_gms(gm, pia):
    gm.do("start-session")
    pia.edit(GameSession.objects.get(), "notes", "It rained. We owe the ferryman.")
    gm.edit(GameSession.objects.get(), "gm_notes", "He is a vampire")
    assert "Session 1 We owe the ferryman." in pia.read("search", q="ferry")
    assert "He is a vampire" in gm.read("search", q="vampire")
    assert "He is a vampire" not in pia.read("search", q="vampire")


def test_a_search_that_runs_out_of_time_goes_on_from_there(pia, settings):
    settings.SEARCH_PATIENCE = 0
    pia.do("remark", text="needle")
    needle = pia.latest.number
    pia.do("remark", text="hay")
    repeat(pia.latest, index.BATCH)
    rest = re.search(r'hx-get="([^"]+)"[^>]+hx-trigger="load', pia.get("log", q="needle").text)
    assert f'id="entry-{needle}"' in pia.client.get(unescape(rest[1])).text


def test_housekeeping_words_long_logs_and_drops_old_wordings(pia):
    pia.do("remark", text="hay")
    repeat(pia.latest, index.LONG_LOG)
    Wording.objects.create(campaign=pia.campaign, edition="older", number=1, text="")
    index.word_long_logs()
    assert Wording.objects.count() == 2 * Entry.objects.count()


def test_the_rolls_filter_has_resisted_saves(pia, hedda):
    pia.do("resist", pia.fail_a_roll(hedda), dice=[20])
    assert pia.latest.number in found(pia, "", kind="rolls")


@pytest.mark.parametrize("delimiter", ",;")
def test_the_csv_leaves_prose_alone(delimiter):
    for prose in ("all night, +1 morale", "cursed; -2 to hit", "sword, +1"):
        assert inert(prose, delimiter) == prose
    other = ",;".replace(delimiter, "")
    assert inert(f"a{other}+1+cmd|x", delimiter) == f"a{other}'+1+cmd|x"


def test_the_csv_names_who_takes_from_the_stash(pia, hedda):
    pia.do("find-treasure", **{"item0-name": "Rope"})
    pia.do("pass-item", Item.objects.get(), to=hedda.pk)
    rows = csv.DictReader(io.StringIO(pia.get("log-csv").getvalue().decode("utf-8-sig")))
    assert [row["Character"] for row in rows] == ["", "Hedda"]


def test_an_entry_that_an_earlier_search_passed_over_is_still_found(pia):
    pia.do("remark", text="needle")
    needle = pia.latest.number
    pia.do("remark", text="hay")
    assert found(pia, "hay")
    Wording.objects.filter(number=needle).delete()
    pia.do("remark", text="more hay")
    assert found(pia, "needle") == {needle}
