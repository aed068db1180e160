"""Two servers on one PostgreSQL. It is not the suite's own, because it gets stopped."""

import json
import re
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import InvalidStatus

from tests import postgresql
from tests.devices import PATIENCE
from tests.faults import trials
from tests.faults.club import LONG, Club, hear

pytestmark = pytest.mark.postgresql


@pytest.fixture(scope="module")
def database():
    if not postgresql.programs():
        pytest.skip(postgresql.HOW_TO_GET_ONE)
    with postgresql.PostgreSQL(durable=LONG) as database:
        yield database


@pytest.fixture(scope="module")
def club(database, tmp_path_factory):
    with Club(tmp_path_factory.mktemp("club"), database.url, servers=2) as club:
        club.far_gm, club.far_player = (each.at(club.servers[1]) for each in (club.gm, club.player))
        yield club


def with_player(club):
    return lambda message: club.player_pk in message["here"]


def without_player(club):
    return lambda message: club.player_pk not in message["here"]


def test_twenty_clients_race_across_servers(club):
    trials.race(club)


def test_a_server_that_reads_while_another_writes_keeps_nothing_stale(club):
    def read_on(done):
        device = club.gm.at(club.servers[1])
        while not done.is_set():
            assert device.get(club.sheet).status == 200

    for number in range(100 if LONG else 15):
        with ThreadPoolExecutor(3) as pool:
            done = threading.Event()
            readers = [pool.submit(read_on, done) for _ in range(3)]
            try:
                for name in ("Decoy", "Token"):  # the first has them reading when the second lands
                    club.gm.do(f"{club.sheet}items/add/", name=f"{name} no{number}x")
            finally:
                done.set()
        assert [each.result() for each in readers] == [None] * 3
        assert f"Token no{number}x" in club.far_gm.get(club.sheet).text


@pytest.mark.skipif(sys.platform != "linux", reason="It finds the encoder in /proc.")
def test_no_roll_waits_for_a_picture(club):
    trials.roll_while_a_picture_is_encoded(club)


def test_a_locked_campaign_stops_only_its_writers(club):
    def another_table_plays():
        party = club.gm.post("/", name="Next door").headers["Location"]
        club.gm.do(f"/c/{party.split('/')[2]}/log/remark/", text="All quiet")

    trials.outlast_a_lock(club, another_table_plays)


def test_moves_and_presence_cross_and_a_secret_wakes_only_gms(club):
    remark = f"{club.path}log/remark/"
    with club.far_gm.socket(club.path) as gm, club.far_player.socket(club.path) as player:
        with club.gm.socket(club.path) as near:
            hear(near, with_player(club))
        public = club.gm.do(remark, text="Roll for it")
        hear(player, lambda message: message["at"] == public)

        secret = club.gm.do(f"{club.path}dice/throw/", text="1d6", secret="on")
        hear(gm, lambda message: message["at"] == secret)
        player.send("?")
        assert json.loads(player.recv(PATIENCE))["at"] == public

        with club.gm.socket(club.path) as near:
            hear(near, with_player(club))
            player.close()
            hear(near, without_player(club))


def test_an_open_tray_and_the_gms_answer_cross(club):
    tray = club.player.get(f"{club.sheet}attempt/?action=climb").text
    shares, key = re.search(r'data-shares="([^"]+)"', tray)[1], f"sheets.character:{club.character}"
    at = club.at
    with club.far_gm.socket(club.path) as gm, club.player.socket(club.path) as player:
        player.send(json.dumps({"shares": shares, "words": "up the chain"}))
        hear(gm, lambda message: "up the chain" in message.get("passing", {}).get(key, ""))
        gm.send(json.dumps({"tells": {"key": key, "name": "danger", "value": "grave"}}))
        assert hear(player, lambda message: "told" in message)["told"] == {"danger": "grave"}
        player.send("{}")
        hear(gm, lambda message: "passing" not in message)
    assert club.at == at


def test_the_people_of_a_killed_server_stop_being_here(club):
    with club.far_gm.socket(club.path) as gm, club.player.socket(club.path):
        hear(gm, with_player(club))
        club.server.kill()
        club.server.start()
        hear(gm, without_player(club))


def test_a_restart_of_postgresql_is_named_and_heals(club, database):
    roll = f"{club.sheet}roll/"
    with club.far_gm.socket(club.path) as gm:
        with trials.rolling(club) as some_more:
            for turn in range(20 if LONG else 1):
                with club.player.socket(club.path) as leaver:
                    before = club.at
                    some_more()
                    hear(gm, lambda message, before=before: message["at"] > before)
                    gm.send("?")
                    hear(gm, with_player(club))
                    database.stop("fast" if turn % 2 else "immediate")
                    leaver.close()
                trials.says(club.player.post(roll, action="smash"), "cannot reach its database")
                trials.says(club.far_gm.get(club.path), "cannot reach its database")
                assert club.gm.get("/healthz").status == 503
                with pytest.raises(InvalidStatus, match="403"), club.gm.socket(club.path):
                    pass
                database.start()
        # This socket lived through all of it.
        at = club.player.do(roll, action="smash")
        hear(gm, lambda message: message["at"] == at and without_player(club)(message))
    assert LONG or club.server.output.count("The database cannot be reached") == 1


if LONG:

    def test_no_kill_loses_a_roll_or_repeats_one(club):
        trials.kill_while_rolling(club, 20)
