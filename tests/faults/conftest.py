import pytest

from tests import postgresql
from tests.faults.club import Club


@pytest.fixture(scope="module")
def on_sqlite(tmp_path_factory):
    with Club(tmp_path_factory.mktemp("sqlite")) as club:
        yield club


@pytest.fixture(scope="module")
def own_postgresql():
    """Never the suite's own, which other tests are using while this one is stopped."""
    if not postgresql.programs():
        pytest.skip(postgresql.HOW_TO_GET_ONE)
    with postgresql.PostgreSQL(durable=True) as server:
        yield server


@pytest.fixture(scope="module")
def on_postgresql(own_postgresql, tmp_path_factory):
    with Club(tmp_path_factory.mktemp("postgresql"), own_postgresql.url, servers=2) as club:
        yield club
