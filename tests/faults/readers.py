"""Readers who follow a player's table through any fault, each in one way, and keep every event that they are told."""

import random
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import cycle

import httpx
from playwright.sync_api import sync_playwright
from websockets.exceptions import ConnectionClosed, InvalidMessage, InvalidStatus

from tests.faults.tools import past_503, via
from tests.kit import ok, require, until

_LISTEN = """(url) => {
    const reader = { source: new EventSource(url), told: [], opened: 0, cut: 0 };
    reader.source.onopen = () => reader.opened++;
    reader.source.onerror = () => reader.cut++;
    reader.source.onmessage = (message) => reader.told.push(message.data);
    return reader;
}"""


@contextmanager
def chromium_page(server):
    program = require(shutil.which("chromium"), "Chromium")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as browser:
        page = browser.new_page()
        page.goto(f"{server.url}/healthz")
        yield page


class EventSource:
    """The browser's own, with a ticket. Nothing helps it to reconnect."""

    def __init__(self, page, player, port=None, **query):
        http = player.server.http
        query["ticket"] = ok(http.post("/ticket", headers=player.headers))["Ticket"]
        url = http.build_request("GET", f"/tables/{player.table.id}/events/stream", params=query).url
        self._reader = page.evaluate_handle(_LISTEN, str(url.copy_with(port=port or url.port)))
        until(lambda: self.count("opened"))

    def count(self, what):
        """How often it has been "opened" or "cut"."""
        return self._reader.evaluate("(reader, what) => reader[what]", what)

    @property
    def told(self):
        assert self._reader.evaluate("({ source }) => source.readyState !== source.CLOSED"), "the browser has given up"
        return self._reader.evaluate("({ told }) => told.map((data) => JSON.parse(data))")


class _Resuming:
    """Goes to any server, and asks for what follows the last event that it has."""

    def __init__(self, player, servers, threads, stop):
        self._player, self._servers, self._stop, self._told = player, servers, stop, []
        self._running = threads.submit(self._run)

    @property
    def told(self):
        if self._running.done():
            self._running.result()
        return self._told

    @property
    def _after(self):
        return self._told[-1]["Seq"] if self._told else 0

    def _run(self):
        while not self._stop.wait(0.05):
            with suppress(httpx.TransportError, ConnectionError, ConnectionClosed, InvalidMessage):
                self._read(via(random.choice(self._servers), self._player))


class Poller(_Resuming):
    def _read(self, player):
        answer = player.send("refresh", after=self._after, wait=0.5)
        if answer.status_code != 503:
            self._told += ok(answer)["Events"]


class Follower(_Resuming):
    def _read(self, player):
        try:
            with player.socket() as socket:
                answer = socket.ask(Follow=player.table.id, After=self._after)
                assert answer["Status"] in (200, 503), answer
                while answer["Status"] == 200 and not self._stop.is_set():
                    with suppress(TimeoutError):
                        push = socket.push(0.1)
                        self._told += push["Events"]
                        assert push["View"]["Seq"] >= self._after
        except InvalidStatus as refusal:
            assert refusal.response.status_code == 503


class Audience:
    """A poller, a socket and an EventSource for each player; use it in a `with`."""

    def __init__(self, players, *servers):
        self._players, self._servers = players, servers

    def __enter__(self):
        with ExitStack() as stack:
            page, stop = stack.enter_context(chromium_page(self._servers[0])), threading.Event()
            threads = stack.enter_context(ThreadPoolExecutor(2 * len(self._players)))
            stack.callback(stop.set)
            self._readers = {
                player: [
                    EventSource(page, via(server, player), after=0),
                    *(kind(player, self._servers, threads, stop) for kind in (Poller, Follower)),
                ]
                for player, server in zip(self._players, cycle(self._servers))
            }
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def check(self):
        """At tables where play has stopped, each has had every event once and in order. Gives their number."""
        total = 0
        for player, readers in self._readers.items():
            stored, last = _stored_events(player), player.table.view()["Seq"]
            assert [event["Seq"] for event in stored] == list(range(1, last + 1))
            for reader in readers:
                until(lambda reader=reader, last=last: any(event["Seq"] == last for event in reader.told), 60)
                assert reader.told == stored, f"{type(reader).__name__} at {player.game}"
            total += last
        assert any(source.count("opened") > 1 for source, *_ in self._readers.values())
        return total


def _stored_events(player):
    found, path = [], f"/tables/{player.table.id}/events"
    while page := ok(past_503(partial(player.get, path, after=len(found))))["events"]:
        found += page
    return found
