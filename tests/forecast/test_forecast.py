import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rules.forecast import forecast
from rules.words.tags import rough_percent
from scarbook.forecast.forecaster import Forecaster, Interrupted
from scarbook.forecast.foretelling import forecaster
from tests.caches import empty_caches
from tests.devices import eventually
from tests.factories import CharacterFactory, prepare_encounter
from tests.rules.test_forecast import HEDDA, band
from tests.seats import text
from tests.server import ROOT


@pytest.fixture
def ambush(campaign):
    return prepare_encounter(campaign, count=2)


def test_the_page_gives_figures_errors_a_chart_and_the_policy(gm, hedda, ambush):
    page = gm.get("forecast", ambush)
    for words in ("2 × Goblin", "From 1000 simulated fights", "±", "Hedda", "What it ignores"):
        assert words in text(page)
    assert page.text.count('<line class="trend"') == 2 * 6 + 2
    assert gm.read("forecast", ambush) == text(page)


def test_the_page_prints_what_was_found(gm, hedda, campaign):
    page = gm.get("forecast", prepare_encounter(campaign, score=14, hits=4))
    found = page.context["prepared"]
    shown, low, high = map(int, re.search(r"A death ?(\d+)% (\d+)–(\d+)%", text(page)).groups())
    assert low < shown == round(100 * found.death.value) < high
    assert f"{found.rounds.value:.1f} ± {found.rounds.error:.2f}" in text(page)


def test_rounding_never_makes_a_thing_certain():
    shown = [rough_percent(chance) for chance in (0, 0.002, 0.164, 0.998, 1)]
    assert shown == ["0%", "<1%", "16%", ">99%", "100%"]


def test_it_is_for_the_gm_alone(pia, hedda, ambush):
    assert pia.get("forecast", ambush).status_code == 403


def test_it_follows_the_sheets(gm, hedda, ambush):
    def death():
        return gm.get("forecast", ambush).context["prepared"].death

    fresh = death()
    for _ in range(2):
        gm.do("add-wound", hedda, severity="serious")
    wounded = death()
    assert wounded.low > fresh.high
    gm.do("wear-armour", hedda, weight="heavy")
    assert death().high < wounded.low
    gm.do("take-off", hedda.protections.get())
    assert death() == wounded


def test_allies_spend_no_stress_and_the_dying_are_left_out(gm, hedda, ambush):
    CharacterFactory(owner=gm.member, is_ally=True)
    gm.do("add-wound", hedda, severity="critical")
    page = gm.get("forecast", ambush)
    assert page.context["prepared"].stress.value == 0
    assert "Left out, as dying or not yet finished: Hedda." in text(page)


def test_names_stay_text(gm, hedda, campaign):
    CharacterFactory(owner=gm.member, name="<i>new", swaps_left=2)
    assert "<i>" not in gm.get("forecast", prepare_encounter(campaign, "<i>lair")).text


def test_what_cannot_be_forecast_says_why(gm, campaign, ambush):
    assert "Nobody in the party can fight" in text(gm.get("forecast", ambush))
    CharacterFactory(owner=gm.member)
    horde = prepare_encounter(campaign, count=100, attacks=11)
    assert "1000 attacks a round at most" in text(gm.get("forecast", horde))
    horde.foes.all().delete()
    assert "no foes yet" in text(gm.get("forecast", horde))


def test_it_only_reads_and_its_queries_do_not_grow(gm, hedda, ambush):
    def queries():
        empty_caches()  # or kept results would hide some
        with CaptureQueriesContext(connection) as made:
            gm.read("forecast", ambush)
        return [query["sql"].split()[0] for query in made]

    queries()  # the first request also renews the sign-in
    alone = queries()
    CharacterFactory.create_batch(3, owner=gm.member)
    assert queries() == alone
    assert set(alone) == {"SELECT"}


def test_a_full_queue_is_refused_and_then_clears(gm, hedda, ambush):
    with forecaster.places, forecaster.places:
        page = gm.get("forecast", ambush)
    assert page.status_code == 429
    assert "Other forecasts are being worked out" in text(page)
    gm.read("forecast", ambush)


def test_the_process_starts_on_demand_yields_and_leaves_when_idle():
    own, duel = Forecaster(1, idle=0.3), ([HEDDA], [band()])
    assert own.process is None
    assert own.ask(*duel) == forecast(*duel)
    first = own.process
    eventually(lambda: first.poll() is not None)
    own.idle = 60
    assert own.ask(*duel) == forecast(*duel)
    assert os.getpriority(os.PRIO_PROCESS, own.process.pid) >= min(19, os.nice(0) + 10)
    own.process.stdin.close()  # all that it sees of a server that was killed
    assert own.process.wait(timeout=20) == 0


def test_closing_interrupts_those_who_wait():
    own = Forecaster(2)
    with ThreadPoolExecutor() as threads:
        asked = [threads.submit(own.ask, [HEDDA] * 6, [band(12)]) for _ in range(2)]
        eventually(lambda: own.process)
        own.close()
    assert [type(each.exception()) for each in asked] == [Interrupted] * 2
    assert own.process.poll() is not None


def test_a_forecast_that_takes_too_long_is_given_up():
    with pytest.raises(Interrupted):
        Forecaster(1, patience=0).ask([HEDDA], [band()])


def test_the_process_imports_no_django():
    check = "import sys, scarbook.forecast.forecaster; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], cwd=ROOT).returncode == 0


def test_the_verdict_leads_and_the_errors_are_folded(gm, hedda, campaign):
    dragon = prepare_encounter(campaign, hit_dice=10, score=18, hits=10, armour=3, attacks=3)
    open_part, folded = gm.get("forecast", dragon).text.split('<details id="sampling">')
    assert "Hopeless" in open_part
    assert "±" not in open_part
    assert "±" in folded


def test_a_doorway_and_the_setting_change_the_forecast(gm, hedda, campaign):
    def wounds(encounter, **query):
        return gm.get("forecast", encounter, **query).context["prepared"].wounds

    mob = prepare_encounter(campaign, count=4)
    assert wounds(mob, reach="1").high < wounds(mob).low
    assert "from 1 to 200" in text(gm.get("forecast", mob, reach="few"))
    gm.edit(campaign, "foes_from_numbers", "true")
    giant = prepare_encounter(campaign, hit_dice=5, score=15, hits=1)
    grave = gm.get("forecast", giant).context["prepared"].fall
    gm.edit(campaign, "foes_from_numbers", "false")
    assert gm.get("forecast", giant).context["prepared"].fall.high < grave.low
