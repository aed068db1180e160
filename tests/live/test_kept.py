"""What a Django developer would do in a kept query gives the right result, or a loud error."""

from contextvars import Context
from itertools import count
from random import Random

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.test import override_settings
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.accounts.models import Tally
from campaigns.journal.kept import kept, kept_briefly
from campaigns.journal.moves import moving
from campaigns.journal.reads import note_stamp, noting_reads
from foes.models import STANDING, Foe
from scarbook.play.party import living, load_lines
from sheets.models import Character, Wound
from tests import kept as checks
from tests.factories import CharacterFactory
from tests.fights import add_foe
from tests.following import NO_CACHE, Page, parts
from tests.seats import fresh


def reading(seat):
    """The member as a page's view has it."""
    member = fresh(seat.member)
    member.campaign.is_being_shown = True
    return member


def queries(function, *arguments):
    with CaptureQueriesContext(connection) as made:
        function(*arguments)
    return len(made)


@kept
def foes(member):
    return [(foe.name, foe.score) for foe in Foe.whole_for(member)]


@kept
def this_round(campaign):
    return campaign.round


def test_a_result_stands_while_other_tables_change(gm, hedda):
    add_foe(gm, "Ogre")
    foes(reading(gm))
    gm.do("mark-stress", hedda)
    assert queries(foes, reading(gm)) == 0


def test_a_result_follows_the_table_that_it_read(gm, hedda):
    gm.do("start-session")
    living(reading(gm))
    gm.do("mark-stress", hedda)
    assert [each.stress for each in living(reading(gm))] == [1]


def test_a_result_follows_the_round(gm):
    add_foe(gm, "Ogre")
    assert this_round(reading(gm).campaign) == 1
    gm.do("next-round")
    assert this_round(reading(gm).campaign) == 2


def test_a_result_follows_the_logs_length(gm):
    length = kept(lambda campaign: campaign.at)
    gm.do("start-session")
    before = length(reading(gm).campaign)
    gm.do("remark", text="Onward")
    assert length(reading(gm).campaign) == before + 1


def test_a_result_follows_what_raw_sql_read(gm, hedda):
    wounds = kept(lambda campaign: len(Wound.objects.raw("select id from sheets_wound")))
    gm.do("start-session")
    wounds(reading(gm).campaign)
    gm.do("add-wound", hedda, severity="minor")
    assert wounds(reading(gm).campaign) == 1


def test_a_narrow_stamp_reaches_whatever_reuses_its_result(gm):
    inner = kept(lambda campaign: note_stamp(STANDING))
    inner(campaign := reading(gm).campaign)
    with noting_reads() as read:
        inner(campaign)
    assert read == {STANDING}


def test_a_sheet_follows_the_end_of_a_removed_players_account(gm, pia, hedda):
    CharacterFactory(owner=pia.member, name="Squire")
    gm.do("set-fate", hedda, fate="dead")
    gm.do("remove-member", pia.member)
    page = Page(gm, "sheet", hedda)
    pia.client.post(reverse("delete-account"), {"sure": "delete"})
    assert page.check()
    assert "Go to Squire" not in page.shown["docket"]


def test_closures_share_no_result(gm):
    def adding(number):
        return kept(lambda campaign: campaign.day + number)

    assert [adding(number)(reading(gm).campaign) for number in (1, 2)] == [2, 3]


@pytest.mark.parametrize(("keep", "asked_again"), [(kept, 1), (kept_briefly, 0)])
def test_many_results_push_the_oldest_out_unless_kept_briefly(gm, keep, asked_again):
    noise = keep(lambda campaign, seed: (campaign.name, Random(seed).randbytes(2**20)))
    member = reading(gm)
    living(member)
    for seed in range(20):
        noise(member.campaign, seed)
    assert queries(living, member) == asked_again


def test_a_player_does_not_get_a_gms_result(gm, pia):
    add_foe(gm, "Lurker", hidden="on")
    assert (len(foes(reading(gm))), len(foes(reading(pia)))) == (1, 0)


def test_a_players_result_follows_a_secret_change(gm, pia):
    ogre = add_foe(gm, "Ogre")
    gm.edit(ogre, "score_hidden", "true")
    foes(reading(pia))
    gm.edit(ogre, "score", "17")
    assert foes(reading(pia)) == [("Ogre", 17)]


def test_each_call_gets_its_own_rows(gm, hedda):
    member = reading(gm)
    for _call in range(3):
        (character,) = living(member)
        assert (character.name, character.campaign) == ("Hedda", member.campaign)
        character.name = "Scribbled on"


def test_lines_stand_while_another_characters_change(gm, hedda, nettle):
    gm.do("start-session")
    load_lines(living(reading(gm)), ["wounds"])
    gm.do("add-wound", nettle, severity="minor")
    first, second = living(reading(gm))
    assert [queries(load_lines, [each], ["wounds"]) for each in (first, second)] == [0, 1]


def test_a_move_reads_what_it_has_just_written(gm, hedda):
    member = reading(gm)
    living(member)
    with pytest.raises(AssertionError, match="must log it"), moving(member) as move:  # noqa: PT012
        move.update(hedda, stress=2)
        seen = living(member)[0].stress
    assert (seen, living(reading(gm))[0].stress) == (2, 0)


def test_a_campaign_that_was_read_long_ago_gets_no_old_result(gm, hedda):
    living(reading(gm))
    old = fresh(gm.member)
    assert old.campaign
    gm.do("mark-stress", hedda)
    assert living(old)[0].stress == 1


@pytest.mark.parametrize(
    ("function", "error"),
    [
        (lambda member: Character.living(member), TypeError),
        (lambda member: list(Character.living(member).prefetch_related("items")), TypeError),
        (lambda member: Tally.objects.count(), ImproperlyConfigured),
        (lambda member: Character.objects.filter(owner=member).count(), ImproperlyConfigured),
        (lambda member: Character.objects.get().is_kept_by(member), ImproperlyConfigured),
        (lambda member: member.person.name, ImproperlyConfigured),
    ],
)
def test_what_cannot_be_kept_is_an_error(pia, hedda, function, error):
    with pytest.raises(error):
        kept(function)(reading(pia))


def test_the_suite_notices_a_stale_result(gm):
    ticks = count()
    by_the_clock = kept(lambda member: next(ticks))
    by_the_clock(reading(gm))
    with pytest.raises(AssertionError, match="stale"):
        by_the_clock(reading(gm))


@pytest.mark.parametrize("page", ["party", "sheet"])
def test_a_move_between_any_two_of_a_pages_queries_leaves_nothing_stale(gm, pia, hedda, page):
    """As when another worker commits."""
    seat, route = (gm, ["party"]) if page == "party" else (pia, ["sheet", hedda])
    ogres = add_foe(gm, "2 ogres", "50")
    CharacterFactory(owner=pia.member, is_ally=True)

    def roll():
        pia.do("roll", hedda, action="smash", against=ogres.key, dice=[5, 2])

    def interrupt(execute, *query):
        if next(countdown) == 0:
            with checks.uncounted():
                Context().run(roll)
        return execute(*query)

    for place in count():
        gm.do("next-round", round=fresh(gm.campaign).round)
        roll()
        countdown = count(-place)
        with connection.execute_wrapper(interrupt), checks.setting(checks.is_checking):
            assert seat.get(*route).status_code == 200
        if next(countdown) <= 0:
            break
        shown = parts(seat.get(*route))
        with override_settings(CACHES=NO_CACHE):
            assert shown == parts(seat.get(*route))
    assert place > 5
