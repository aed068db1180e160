"""Scarbook behind PgBouncer in session mode, which refuses start-up options."""

import pytest

from tests import postgresql
from tests.faults import trials
from tests.faults.club import Club, hear
from tests.server import database_for, manage

pytestmark = pytest.mark.postgresql

SHOW = """
from django.db import connection
cursor = connection.cursor()
cursor.execute("SHOW lock_timeout")
print(cursor.fetchone()[0])
"""


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    if not (postgresql.programs() and postgresql.PGBOUNCER):
        pytest.skip("Install your system's postgresql and pgbouncer packages.")
    with postgresql.PostgreSQL() as database, postgresql.pgbouncer(database) as url:
        club = Club(tmp_path_factory.mktemp("club"), url, servers=2)
        club.url = database.url  # only the servers go through PgBouncer
        with club:
            yield club


def test_a_move_is_relayed_to_another_server(club):
    with club.player.at(club.servers[1]).socket(club.path) as far:
        moved = club.gm.do(f"{club.path}log/remark/", text="Roll for it")
        assert hear(far, lambda message: message["at"] == moved)


def test_a_move_gives_up_waiting_for_a_lock(club):
    trials.outlast_a_lock(club)


@pytest.mark.parametrize(
    "before",
    [
        pytest.param("", id="new"),
        pytest.param("from django.db import connection as c; c.cursor(); c.close()", id="reopened"),
        pytest.param("from scarbook import locks\nwith locks.in_turn(1): pass", id="migrated"),
    ],
)
def test_every_connection_has_the_lock_timeout(tmp_path, before):
    assert manage(tmp_path, "shell", "-v0", "-c", before + SHOW) == "5s"


@pytest.mark.parametrize(
    ("option", "timeout"), [("lock_timeout%3D9s", "9s"), ("work_mem%3D8MB", "5s")]
)
def test_only_the_urls_own_lock_timeout_replaces_ours(tmp_path, option, timeout):
    env = {"DATABASE_URL": f"{database_for(tmp_path)}?options=-c%20{option}"}
    assert manage(tmp_path, "shell", "-v0", "-c", SHOW, env=env) == timeout
