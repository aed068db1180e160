"""One cast for every test: Greta runs the game, Pia plays Hedda, and Otto plays Nettle."""

import gc
import os

import pytest
from django.utils import translation
from hypothesis import HealthCheck, settings

from tests import dice, kept, scratch  # noqa: F401 - the last two work by being imported
from tests.factories import CampaignFactory, CharacterFactory, MemberFactory
from tests.seats import Seat

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")


# The browser's tests stay together, so that each worker starts Chromium once. Long files come
# before short ones, so that no worker is left with one at the end.
FIRST = ["browser/test_tour", "browser/test_outbox", "browser/", "test_random_evenings"]
FIRST += ["test_bad_input", "test_releases", "test_access", "test_whatever_is_stored"]
FIRST += ["test_secrets", "test_markup", "live/", "faults/", "test_backups", "scarbook/", ""]


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    other = "sqlite" if os.environ.get("DATABASE_URL") else "postgresql"
    config.hook.pytest_deselected(items=[each for each in items if each.get_closest_marker(other)])
    items[:] = [each for each in items if not each.get_closest_marker(other)]
    items.sort(key=lambda each: [part in each.location[0] for part in FIRST].index(True))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Under CI, a skip is a failure: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def _quickly(django_test_environment):
    """What is loaded by now stays, so the collector need not walk it again and again."""
    gc.freeze()


@pytest.fixture(autouse=True)
def _seeded_dice():
    dice.seeded.seed(1981)
    dice.load([])


@pytest.fixture
def campaign(db):
    return CampaignFactory()


@pytest.fixture
def gm(campaign):
    return Seat(MemberFactory(campaign=campaign, person__name="Greta", is_gm=True))


@pytest.fixture
def pia(campaign):
    return Seat(MemberFactory(campaign=campaign, person__name="Pia"))


@pytest.fixture
def otto(campaign):
    return Seat(MemberFactory(campaign=campaign, person__name="Otto"))


@pytest.fixture
def hedda(pia):
    return CharacterFactory(owner=pia.member, name="Hedda")


@pytest.fixture
def nettle(otto):
    thief = [{"class": "thief", "level": 1}]
    return CharacterFactory(owner=otto.member, name="Nettle", classes=thief, martial=False, smash=9)


@pytest.fixture(autouse=True)
def _in_english():
    """A request leaves its language active in the thread."""
    yield
    translation.deactivate()
