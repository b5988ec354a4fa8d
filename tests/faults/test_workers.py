"""Many processes on one PostgreSQL database."""

from contextlib import closing

import httpx
import psutil

from croupier.storage import migrate
from croupier.storage.database import Database
from tests.faults.tools import at_once, connect, keyed, metric, running, sql, stakes, via
from tests.kit import Server, ok, until
from tests.postgres import is_dead


def test_servers_that_start_at_once_migrate_once(tmp_path, postgres):
    url = postgres.new_database()
    servers = [Server(tmp_path, url) for _ in range(3)]
    waiting = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"

    def start():
        with running(*servers):
            ann = servers[0].player()
            assert [via(server, ann).balance() for server in servers] == [1000] * 3

    with connect(url) as gate:
        # The first migration stops at this name, and the others pile up behind it.
        gate.execute("BEGIN")
        gate.execute("CREATE TABLE players ()")
        at_once(start, lambda: (until(lambda: sql(url, waiting) == [(3,)], 90), gate.execute("ROLLBACK")))
    assert sql(url, "SELECT count(*) FROM house") == [(1,)]
    with closing(Database(url)) as database:
        migrate.require_current(database)


def test_two_workers_share_the_port_the_tables_and_the_metrics(tmp_path, postgres):
    with Server(tmp_path, postgres.new_database(), workers=2) as server:
        (ann,) = server.table("craps").players
        workers, sent = set(), []

        def bet_on_a_new_connection():
            headers = ann.headers | keyed(f"bet-{len(sent) // 2}")
            answer = httpx.get(f"{server.url}/v1{ann.path('bet/1')}", headers=headers, trust_env=False, verify=False)
            sent.append(ok(answer))
            workers.add(answer.headers["X-Request-Id"].partition("-")[0])

        def both_have_served():
            bet_on_a_new_connection()
            bet_on_a_new_connection()
            return len(workers) == 2 and len(sent) >= 20

        until(both_have_served, 90)
        assert ann.balance() == 1000 - len(sent) // 2
        assert set(stakes(ann)) == {1}
        route = "/v1/player/{playerid}/craps/bet/{coins}"
        assert metric(server, "croupier_request_seconds_count", route=route, status="200") == len(sent)

        children = psutil.Process(server.process.pid).children()
        with ann.stream() as views:
            next(views)
            assert metric(server, "croupier_open_streams") == 1
            server.stop()
        assert server.process.returncode == 0
        until(lambda: all(map(is_dead, children)))
        assert "Traceback" not in server.log.read_text()
