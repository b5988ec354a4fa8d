"""One locked row holds up nobody else, and a database that hangs holds up nobody for long."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from threading import Event

import psutil
import pytest

from croupier.storage import heartbeat, migrate
from croupier.storage.database import Database
from tests.faults.tools import NO_CLOCKS, at_once, connect, keyed, past_503, readiness, sql, stakes
from tests.kit import PASSWORD, InProcess, Server, ok, profile, refused, until


@pytest.fixture(scope="module")
def server(postgres, tmp_path_factory):
    with InProcess(tmp_path_factory.mktemp("stalls"), postgres.new_database()) as server:
        yield server
        server.audit()
    assert "Traceback" not in server.log.read_text()


@contextmanager
def held(url, rows):
    with connect(url) as connection:
        connection.execute("BEGIN")
        assert connection.execute(f"SELECT FROM {rows} FOR UPDATE").rowcount == 1
        yield


@contextmanager
def frozen(cluster):
    postmaster = psutil.Process(cluster.process.pid)
    postmaster.suspend()
    children = postmaster.children()
    try:
        for child in children:
            child.suspend()
        yield
    finally:
        # The postmaster last, since it reaps the children that had already ended.
        for process in (*children, postmaster):
            process.resume()


def table_with_a_clock(server):
    """It deals a second after the first bet."""
    table = server.table("blackjack", players=2, betSeconds=1)
    table.players[0].do("bet/10")
    return table


def has_dealt(table):
    return table.view()["RoundId"] is not None


@pytest.mark.parametrize("row", ["tables WHERE id = {0.id}", "players WHERE id = {0.players[1].id}"])
def test_a_table_that_cannot_be_locked_is_set_aside_alone(server, row):
    (bystander,) = server.table("craps", **NO_CLOCKS["craps"]).players
    other = server.table("blackjack", players=2, betSeconds=1)
    stuck = table_with_a_clock(server)
    with held(server.database, row.format(stuck)), ThreadPoolExecutor() as threads:
        waiting = threads.submit(stuck.players[0].send, "leave")
        other.players[0].do("bet/10")
        while not (waiting.done() and has_dealt(other)):
            bystander.do("bet/1", on="field")
            ok(readiness(server))
            time.sleep(0.05)
        assert "is locked" in refused(waiting.result(), 503).sentence
        assert not has_dealt(stuck)
    until(lambda: has_dealt(stuck))


def test_a_move_waits_out_a_short_lock(server):
    (ann,) = server.table("craps", **NO_CLOCKS["craps"]).players
    with ThreadPoolExecutor() as threads:
        with held(server.database, f"tables WHERE id = {ann.table.id}"):
            bet = threads.submit(ann.send, "bet/7", on="field")
            time.sleep(0.6)
        ok(bet.result())
    assert stakes(ann) == [7]


def test_a_busy_row_is_still_waited_for_after_another_has_stayed_locked(server):
    (ann,), (bob,) = (server.table("craps", **NO_CLOCKS["craps"]).players for _ in range(2))
    answered = Event()

    def keep_busy():
        """As another server does. With two of them, the row is never free."""
        with connect(server.database) as connection:
            while not answered.is_set():
                with connection.transaction():
                    connection.execute(f"UPDATE tables SET listed = listed WHERE id = {bob.table.id}")
                    time.sleep(0.03)

    with ThreadPoolExecutor() as threads:
        with held(server.database, f"tables WHERE id = {ann.table.id}"):
            bet = threads.submit(ann.send, "bet/7", on="field")
            time.sleep(0.6)
        ok(bet.result())
        for _ in range(3):
            threads.submit(keep_busy)
        try:
            time.sleep(0.2)
            for _ in range(3):
                bob.do("bet/1", on="field")
        finally:
            answered.set()


def test_a_locked_creator_keeps_nobody_from_a_table(server):
    creator, ann = server.player(), server.player()
    table = creator.create("craps")
    with held(server.database, f"players WHERE id = {creator.id}"):
        ann.join(table)
        ann.do("leave")


def test_play_goes_on_while_the_heartbeat_is_locked(server):
    with held(server.database, "house"):
        table = table_with_a_clock(server)
        until(lambda: has_dealt(table))
        ok(readiness(server))


def test_time_with_the_heartbeat_locked_is_not_downtime(postgres):
    url = postgres.new_database()
    with closing(Database(url)) as database:
        migrate.upgrade(database)

        def beat(previous):
            with database.writing() as connection:
                return heartbeat.record(connection, 3000, previous)

        first = beat(None)
        with held(url, "house"):
            unsaved = beat(first)
        sql(url, "UPDATE house SET beat_at = beat_at - 60000")
        assert (unsaved.saved, beat(unsaved).paused) == (False, 0)


def test_a_database_that_was_read_only_is_written_again(server, postgres):
    (ann,) = server.table("craps", **NO_CLOCKS["craps"]).players
    name, admin = server.database.rpartition("/")[2], postgres.url("postgres")
    sql(admin, f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    sql(admin, f"SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = '{name}'")
    assert refused(ann.send("bet/7", on="field"), 503).code == "unavailable"
    sql(admin, f"ALTER DATABASE {name} RESET default_transaction_read_only")
    ok(past_503(lambda: ann.send("bet/7", on="field")))
    until(lambda: readiness(server).is_success)


def test_readiness_asks_the_database_even_just_after_a_heartbeat(server, postgres):
    until(lambda: readiness(server).is_success)
    with frozen(postgres):
        assert readiness(server).status_code == 503
    until(lambda: readiness(server).is_success, 30)


def test_a_frozen_database_gets_a_503_and_holds_up_no_stop(server, postgres, tmp_path):
    (ann,) = server.table("craps", **NO_CLOCKS["craps"]).players
    login = {"Username": ann.username, "Password": PASSWORD}
    with Server(tmp_path, postgres.new_database()) as stopping, ThreadPoolExecutor() as threads:
        bob = stopping.player()
        with frozen(postgres):
            last = threads.submit(bob.send, "createTable/Late")
            time.sleep(0.3)
            began = time.monotonic()
            stopping.process.terminate()
            answers = at_once(
                lambda: ann.send("bet/7", keyed("frozen"), on="field"),
                lambda: ann.send("refresh"),
                lambda: ann.get("/leaderboard"),
                lambda: server.http.post("/login", json=login),
                lambda: readiness(server),
            )
            assert stopping.process.wait(10) == 0
            assert time.monotonic() - began < 10
        for answer in (*answers, last.result()):
            assert refused(answer, 503).code in ("unavailable", "outcome_unknown")
        assert "Traceback" not in stopping.log.read_text()
    ok(past_503(lambda: ann.send("bet/7", keyed("frozen"), on="field")))
    assert stakes(ann) == [7]


def test_a_connection_that_hangs_is_replaced(server):
    (ann,) = server.table("craps", **NO_CLOCKS["craps"]).players
    backends = "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
    idle = [psutil.Process(pid) for (pid,) in sql(server.database, f"{backends} AND backend_type = 'client backend'")]
    try:
        for process in idle:
            process.suspend()
        ok(past_503(lambda: ann.send("bet/7", keyed("hung"), on="field")))
    finally:
        for process in idle:
            process.resume()
    assert stakes(ann) == [7]


@pytest.mark.parametrize("fault", ["ALTER TABLE ledger RENAME TO gone", "SELECT setval('players_id_seq', 1, false)"])
def test_a_fault_that_waiting_will_not_cure_does_not_say_try_again(tmp_path, database, fault):
    if "setval" in fault and database.startswith("sqlite"):
        fault = "ALTER TABLE players DROP COLUMN mail"
    with InProcess(tmp_path, database) as server:
        for _ in range(20):
            server.player(login=False)
        sql(database, fault)
        answer = server.http.post("/register", json=profile("latecomer"))
        assert refused(answer, 500).code == "internal_error"
        assert "Retry-After" not in answer.headers
