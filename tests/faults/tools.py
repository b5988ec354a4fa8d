"""Ways to reach behind a server, and to be at several at once."""

import copy
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager

import psycopg
from prometheus_client.parser import text_string_to_metric_families

from tests.kit import until

GAMES = ["blackjack", "craps", "poker"]
NO_CLOCKS = {
    "blackjack": {"turnSeconds": 0, "betSeconds": 600},
    "craps": {"turnSeconds": 0, "betSeconds": 0},
    "poker": {"turnSeconds": 0, "autoDealSeconds": 0},
}


def is_sqlite(url):
    return url.startswith("sqlite")


def connect(url):
    """An operator's own connection, for a `with`. It begins no transaction by itself."""
    if is_sqlite(url):
        return closing(sqlite3.connect(url.removeprefix("sqlite:///"), isolation_level=None, timeout=30))
    return closing(psycopg.connect(url, autocommit=True))


def sql(url, statement):
    with connect(url) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else cursor.rowcount


@contextmanager
def running(*servers):
    """Starts them all at the same moment."""
    with ExitStack() as stack:
        for server in servers:
            stack.push(server)
            server.launch()
        yield [server.start() for server in servers]


def via(server, player):
    """The same player, talking to another server."""
    twin = copy.copy(player)
    twin.server = server
    return twin


def keyed(key):
    return {"Idempotency-Key": key}


def at_once(*calls):
    barrier = threading.Barrier(len(calls))

    def run(call):
        barrier.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))


def waiting_poll(threads, player):
    """The future answer to a poll for the next version, which by now is waiting at the server."""
    sent = threading.Event()
    answer = threads.submit(
        player.server.http.get,
        player.path("refresh"),
        params={"since": player.view()["Version"], "wait": 30},
        headers=player.headers,
        extensions={"trace": lambda step, _: step == "http11.send_request_body.complete" and sent.set()},
    )
    assert sent.wait(30)
    # These queue behind the poll, for the event loop and then for the database.
    for _ in range(3):
        player.view()
    assert not answer.done()
    return answer


def past_503(send):
    """The first answer that is not "try again"."""
    return until(lambda: (answer := send()).status_code != 503 and answer, 60)


def readiness(server):
    return server.http.get(f"{server.url}/readyz")


def metric(server, name, **labels):
    families = text_string_to_metric_families(server.http.get(f"{server.url}/metrics").text)
    samples = [sample for family in families for sample in family.samples if sample.name == name]
    return sum(sample.value for sample in samples if labels.items() <= sample.labels.items())


def stakes(player):
    """Every debit of the player's latest 200 ledger entries, oldest first."""
    return [-entry["Amount"] for entry in reversed(player.ledger(limit=200)) if entry["Amount"] < 0]
