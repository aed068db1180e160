import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.caches import empty_caches
from tests.factories import CharacterFactory, MemberFactory
from tests.fights import add_foe


@pytest.mark.parametrize("page", ["party", "sheet", "log", "table"])
def test_queries_do_not_grow_with_the_party_or_the_log(gm, hedda, page):
    def batter(character):
        gm.do("wear-armour", character, weight="heavy")
        gm.do("add-wound", character, severity="minor")
        gm.do("add-item", character, name="Rope")
        gm.fail_a_roll(character, against=add_foe(gm, "2 wolves", "2").key)

    def count():
        empty_caches()
        with CaptureQueriesContext(connection) as queries:
            gm.read(page, *[hedda] * (page == "sheet"))
        return len(queries)

    batter(hedda)
    alone = count()
    for _ in range(5):
        batter(CharacterFactory(owner=MemberFactory(campaign=gm.campaign)))
    batter(hedda)
    assert count() == alone


def test_queries_do_not_grow_with_a_players_retainers(pia, hedda):
    def count():
        ally = CharacterFactory(owner=pia.member, is_ally=True)
        pia.fail_a_roll(ally)
        empty_caches()
        with CaptureQueriesContext(connection) as queries:
            pia.read("sheet", hedda)
        return len(queries)

    assert count() == count() == count()
