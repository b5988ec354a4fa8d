"""While the database cannot take a write the answer is 503, nothing is lost, and the server recovers by itself."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import islice

import psutil
import pytest

from croupier.storage import heartbeat, migrate
from croupier.storage.database import Database
from tests.faults.readers import EventSource, chromium_page
from tests.faults.relay import Relay
from tests.faults.tools import NO_CLOCKS, at_once, connect, keyed, metric, past_503, readiness, sql, stakes, via
from tests.kit import InProcess, Server, events, ok, profile, refused, until


@contextmanager
def audited(server):
    with server:
        yield server
        server.audit()
    assert "Traceback" not in server.log.read_text()


@pytest.fixture(scope="module")
def on_sqlite(tmp_path_factory):
    with audited(Server(tmp_path_factory.mktemp("outages"))) as server:
        yield server


@pytest.fixture(scope="module")
def relay(postgres):
    with Relay(postgres.port) as relay:
        yield relay


@pytest.fixture(scope="module")
def direct(postgres):
    return postgres.new_database()


@pytest.fixture(scope="module")
def on_postgres(tmp_path_factory, relay, direct):
    with audited(Server(tmp_path_factory.mktemp("outages"), relay.url(direct))) as server:
        yield server


@contextmanager
def locked(url, *statements):
    with connect(url) as connection:
        for statement in statements:
            connection.execute(statement)
        yield


@contextmanager
def no_file_can_grow(server):
    process = psutil.Process(server.process.pid)
    if not hasattr(process, "rlimit"):
        pytest.skip("only Linux can limit another process's files")
    limits = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, limits)


@contextmanager
def ledger_cannot_grow(url):
    """PostgreSQL's own error for a full disk, where rows that are only changed still fit in their pages."""
    sql(url, "CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'")
    sql(url, "CREATE TRIGGER full_disk BEFORE INSERT ON ledger EXECUTE FUNCTION full_disk()")
    try:
        yield
    finally:
        sql(url, "DROP FUNCTION full_disk CASCADE")


def assert_try_again(response):
    assert refused(response, 503).code in ("unavailable", "outcome_unknown")
    assert int(response.headers["Retry-After"]) >= 1


def ride_out(server, outage, *, reads_go_on):
    table = server.table("craps", **NO_CLOCKS["craps"])
    (ann,) = table.players
    before = ann.do("bet/10", on="field")
    failures = metric(server, "croupier_storage_failures_total")
    newcomer = profile(f"late{ann.id}")

    def unready():
        answer = readiness(server)
        if answer.is_success:
            # It tells only of a recent failure.
            assert_try_again(ann.send("bet/100", on="field"))
        return answer.is_error and answer

    with outage:
        for answer in at_once(
            lambda: ann.send("bet/7", keyed("retried"), on="field"),
            lambda: ann.send("bet/100", on="field"),
            lambda: server.http.post("/register", json=newcomer),
        ):
            assert_try_again(answer)
        assert_try_again(until(unready))
        ok(server.http.get(f"{server.url}/healthz"))
        if reads_go_on:
            assert ann.view() == before
        else:
            assert_try_again(ann.send("refresh"))
    until(lambda: readiness(server).is_success)
    assert ann.view() == before
    assert ann.do("bet/7", keyed("retried"), on="field")["Version"] == before["Version"] + 1
    assert stakes(ann) == [10, 7]
    ok(server.http.post("/register", json=newcomer))
    assert metric(server, "croupier_storage_failures_total") > failures


def test_a_full_disk_under_sqlite(on_sqlite):
    ride_out(on_sqlite, no_file_can_grow(on_sqlite), reads_go_on=True)


def test_a_full_disk_under_postgresql(on_postgres, direct):
    ride_out(on_postgres, ledger_cannot_grow(direct), reads_go_on=True)


def test_a_locked_sqlite_file(on_sqlite):
    ride_out(on_sqlite, locked(on_sqlite.database, "BEGIN EXCLUSIVE"), reads_go_on=True)


def test_locked_postgresql_tables(on_postgres, direct):
    lock = "LOCK TABLE house, tables, players, ledger IN EXCLUSIVE MODE"
    ride_out(on_postgres, locked(direct, "BEGIN", lock), reads_go_on=True)


def test_a_database_that_cannot_be_reached(on_postgres, relay):
    ride_out(on_postgres, relay.down(), reads_go_on=False)


def test_readers_get_what_happened_while_their_database_was_away(on_postgres, relay, direct, tmp_path):
    """A stream and a socket stay open. An EventSource that began from now is cut off before its first event."""
    (ann,) = on_postgres.table("craps", **NO_CLOCKS["craps"]).players
    table, seen = ann.table, ann.view()["Seq"]
    path, as_browser = f"/tables/{table.id}/events/stream", {"Accept": "text/event-stream"}
    with (
        InProcess(tmp_path, direct) as other,
        Relay(on_postgres.port) as network,
        chromium_page(other) as page,
        events(on_postgres, path, ann.headers) as stream,
        ann.socket() as socket,
    ):
        source = EventSource(page, ann, port=network.port)
        socket.ok(Follow=table.id)
        with relay.down():
            network.drop()
            via(other, ann).do("bet/7")
            last = via(other, ann).do("roll")["Seq"]
            # The second time, it has asked again and been turned away.
            until(lambda: source.count("cut") >= 2)
            assert source.told == []
            assert socket.ask(Path=ann.path("refresh"))["Status"] == 503
            assert_try_again(ann.get(path))
            assert_try_again(ann.send("refresh", as_browser))
            for views in (ann.path("stream"), f"/tables/{table.id}/stream"):
                assert ann.get(views, as_browser).text.endswith("\nretry: 1000\n\n")
        # No later move wakes them.
        until(lambda: len(source.told) >= last - seen)
        assert source.told == socket.events_until(last) == list(islice(stream, last - seen))
        assert source.told == via(other, ann).do("refresh", after=seen)["Events"]


def test_connections_dropped_between_requests_are_replaced(on_postgres, relay):
    (ann,) = on_postgres.table("craps", **NO_CLOCKS["craps"]).players
    for coins in (1, 2, 3):
        relay.drop()
        assert ann.balance() == 1000 - sum(range(coins))
        ok(past_503(lambda coins=coins: ann.send(f"bet/{coins}", keyed(f"bet-{coins}"), on="field")))
    assert stakes(ann) == [1, 2, 3]


@pytest.mark.parametrize(("fate", "written"), [("unanswered", [7]), ("lost", [])])
def test_a_commit_in_doubt_says_so_and_its_retry_acts_once(on_postgres, relay, fate, written):
    (ann,) = on_postgres.table("craps", **NO_CLOCKS["craps"]).players
    version = ann.view()["Version"]
    relay.at_commit("in-doubt", fate)
    answer = ann.send("bet/7", keyed("in-doubt"), on="field")
    assert_try_again(answer)
    assert refused(answer, 503).code == "outcome_unknown"
    assert "Idempotency-Key" in refused(answer, 503).sentence
    assert stakes(ann) == written
    assert ann.view()["Version"] == version + len(written)

    retried = ann.do("bet/7", keyed("in-doubt"), on="field")
    assert (retried["Version"], retried["You"]["Balance"]) == (version + 1, 993)
    assert stakes(ann) == [7]


def test_a_server_that_falls_silent_with_a_table_locked_loses_the_lock(on_postgres, relay, direct, tmp_path):
    (ann,) = on_postgres.table("craps", **NO_CLOCKS["craps"]).players
    relay.at_commit("silent", "stalled")
    with ThreadPoolExecutor() as threads, InProcess(tmp_path, direct) as other:
        first = threads.submit(ann.send, "bet/7", keyed("silent"), on="field")
        assert relay.sprung.wait(30)
        ok(past_503(lambda: via(other, ann).send("bet/7", keyed("silent"), on="field")))
        assert_try_again(first.result())
    assert stakes(ann) == [7]


def test_time_without_a_database_does_not_count_against_a_clock(on_postgres, relay):
    table = on_postgres.table("blackjack", players=2, betSeconds=5)
    table.players[0].do("bet/10")
    with relay.down():
        # Longer than the time to bet.
        time.sleep(6)
    # A move runs any clock that is due, so this one would be too late.
    ok(past_503(lambda: table.players[1].send("bet/20", keyed("in-time"))))
    assert [player["Bet"] for player in table.view()["Players"]] == [10, 20]


def test_time_never_runs_backwards_at_a_table(on_sqlite):
    """A pause counts from the last beat, which came before the last moves; here it is stretched."""
    shooter, other = on_sqlite.table("craps", players=2, **NO_CLOCKS["craps"]).players
    shooter.do("bet/1")
    shooter.do("roll")
    sql(on_sqlite.database, "UPDATE house SET paused = paused + 60000")
    beats = set()
    until(lambda: beats.update(sql(on_sqlite.database, "SELECT beat_at FROM house")) or len(beats) > 1)
    assert other.do("bet/1", on="field")["RollOpensAt"] is None


def test_casino_time_goes_on_from_where_it_was_when_the_hosts_clock_is_set_back(database):
    with closing(Database(database)) as opened:
        migrate.upgrade(opened)
        tomorrow = int(time.time() + 86400) * 1000
        sql(database, f"UPDATE house SET beat_at = {tomorrow}, paused = 500")
        with opened.writing() as connection:
            now, paused, _ = heartbeat.record(connection, longest_gap=3000)
    assert now - paused == tomorrow - 500
