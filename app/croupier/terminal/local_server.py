"""A throwaway server, and the people who share the keyboard at it."""

import json
import os
import secrets
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from typing import IO, Any

import httpx
from rich.text import Text

from croupier.client.client import Client
from croupier.client.errors import Refused, Unavailable
from croupier.terminal import drawing
from croupier.terminal.people import Renaming, account_name
from croupier.terminal.screen import Screen, explain
from croupier.wire.accounts import Login

WALLET = 100
_START_SECONDS = 60
_LAST_LINE_SECONDS = 2


@dataclass(frozen=True)
class Person:
    name: str
    client: Client

    @property
    def id(self) -> int:
        return self.client.player_id


class _ServerLog(threading.Thread):
    """Finds the server's address in its log. It reads to the end, where a failing server gives its reason."""

    def __init__(self, pipe: IO[bytes]) -> None:
        super().__init__(daemon=True)
        self._pipe = pipe
        self._url_or_end = threading.Event()
        self._url: str | None = None
        self.last_line = ""

    def run(self) -> None:
        for line in self._pipe:
            self.last_line = line.decode(errors="replace").strip() or self.last_line
            with suppress(ValueError, KeyError, TypeError):
                if self._url is None and (entry := json.loads(line))["event"] == "serving":
                    self._url = entry["url"]
                    self._url_or_end.set()
        self._url_or_end.set()

    def wait_for_url(self) -> str | None:
        self._url_or_end.wait(_START_SECONDS)
        return self._url


class LocalServer:
    def __init__(self, log: _ServerLog, clients: ExitStack) -> None:
        self._log = log
        self._clients = clients
        self._names: dict[str, str] = {}
        self.options: Mapping[str, Any] = {}
        """What the command line asks of the table."""

    def table_options(self, fixed: Mapping[str, Any]) -> dict[str, Any]:
        """Those of the command line, with the ones that play at one keyboard depends on."""
        if name := next((name for name in self.options if name in fixed), None):
            raise Refused(f"At one keyboard {name} cannot be changed. It can be at a server, with --url.")
        return {**self.options, **fixed}

    def add_people(self, names: Sequence[str]) -> list[Person]:
        """Each is logged in, and has `WALLET` coins."""
        people = []
        for number, name in enumerate(names, 1):
            client, account, password = self.client(), account_name(number), f"Aa1!{secrets.token_hex(16)}"
            self._names[account] = name
            client.register(account, password, firstname="Local", lastname="Player", mail=f"player{number}@example.com")
            client.sandbox.set_balance(client.login(account, password)["Id"], WALLET)
            people.append(Person(name, client))
        return people

    def client(self) -> Client:
        """With no login, it sees what everyone at the keyboard may."""
        return self._clients.enter_context(self.connect(None))

    def connect(self, session: Login | None) -> Client:
        """For the caller to close."""
        return Client(self._url, session=session, transport=Renaming(self._names))

    @cached_property
    def _url(self) -> str:
        """Waits until the server is ready."""
        if url := self._log.wait_for_url():
            # The port is open by now, and holds this request until the server has started.
            with suppress(httpx.TransportError):
                httpx.get(f"{url}/readyz", timeout=_START_SECONDS, trust_env=False)
                return url
            # The reason is the last thing that a failing server writes.
            self._log.join(_LAST_LINE_SECONDS)
        raise Unavailable(f"The game's own server did not start. {self._log.last_line}".strip())


@contextmanager
def local_server() -> Iterator[LocalServer]:
    """Returns at once: the server starts while the first questions are answered."""
    # -P keeps modules in the player's own folder from standing in for ours.
    serve = [sys.executable, "-P", "-m", "croupier", "serve", "--sandbox", "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "croupier.terminal.supervisor", *serve],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        # Settings for a real server, such as its database or its log level, must not reach this one.
        env={name: value for name, value in os.environ.items() if not name.upper().startswith("CROUPIER_")},
        # Out of reach of the terminal's Ctrl-C: the first on POSIX, the second on Windows.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    ) as supervisor:
        assert supervisor.stdin and supervisor.stdout
        log = _ServerLog(supervisor.stdout)
        try:
            log.start()
            with ExitStack() as clients:
                yield LocalServer(log, clients)
        finally:
            # This makes the supervisor stop the server.
            supervisor.stdin.close()
            # The log must not be closed under its reader.
            if log.is_alive():
                log.join()


@contextmanager
def showing_refusals(screen: Screen) -> Iterator[None]:
    """A table moves on by itself after a long pause, and then refuses the answer to an old question."""
    try:
        yield
    except Refused as refusal:
        screen.say(explain(refusal), "yellow")


def check_least_bet(coins: int) -> None:
    if coins > WALLET:
        raise Refused(f"At one keyboard each player has {WALLET} coins, so minBet cannot be {coins:,}.")


def show_wallets(screen: Screen, people: Sequence[Person]) -> None:
    """For when everyone has left the table."""
    wallets = drawing.rows("Player", "Coins>", "Winnings>")
    for person in people:
        coins = person.client.me()["Balance"]
        wallets.add_row(Text(person.name), f"{coins:,}", drawing.net(coins - WALLET))
    screen.show(Text(), drawing.felt("Final standings", "", wallets))
