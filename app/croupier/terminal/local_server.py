"""A throwaway server, and the people who share the keyboard at it."""

import os
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from typing import IO

import httpx
from rich.text import Text

from croupier.client.client import Client
from croupier.client.errors import Refused, Unavailable
from croupier.terminal import drawing
from croupier.terminal.screen import Screen

WALLET = 100
_START_SECONDS = 60


@dataclass(frozen=True)
class Person:
    name: str
    client: Client

    @property
    def id(self) -> int:
        return self.client.player_id


class LocalServer:
    def __init__(self, url: str, supervisor: subprocess.Popen[bytes], log: IO[bytes], clients: ExitStack) -> None:
        self._url = url
        self._supervisor = supervisor
        self._log = log
        self._clients = clients

    def add_people(self, count: int) -> list[Person]:
        """That many players, each logged in and with `WALLET` coins."""
        self._wait_until_ready()
        people = []
        for number in range(1, count + 1):
            name, password = f"Player {number}", f"Aa1!{secrets.token_hex(16)}"
            client = self._clients.enter_context(Client(self._url))
            client.register(name, password, firstname="Local", lastname="Player", mail=f"player{number}@example.com")
            client.sandbox.set_balance(client.login(name, password)["Id"], WALLET)
            people.append(Person(name, client))
        return people

    def _wait_until_ready(self) -> None:
        give_up = time.monotonic() + _START_SECONDS
        with httpx.Client(trust_env=False) as http:
            while self._supervisor.poll() is None and time.monotonic() < give_up:
                with suppress(httpx.TransportError):
                    if http.get(f"{self._url}/readyz").is_success:
                        return
                time.sleep(0.05)
        self._log.seek(0)
        last_line = self._log.read().decode(errors="replace").strip().splitlines()[-1:]
        raise Unavailable(" ".join(["The game's own server did not start.", *last_line]))


@contextmanager
def local_server() -> Iterator[LocalServer]:
    """Returns at once: the server starts while the first questions are answered."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    # -P keeps modules in the player's own folder from standing in for ours.
    serve = [sys.executable, "-P", "-m", "croupier", "serve", "--sandbox", "--port", str(port)]
    with (
        tempfile.TemporaryFile() as log,
        # Leaving this block closes the supervisor's input, and waits for it to stop the server.
        subprocess.Popen(
            [sys.executable, "-P", "-m", "croupier.terminal.supervisor", *serve],
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
            # Settings for a real server, such as its database or a public host, must not reach this one.
            env={name: value for name, value in os.environ.items() if not name.upper().startswith("CROUPIER_")},
            # Out of reach of the terminal's Ctrl-C: the first on POSIX, the second on Windows.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        ) as supervisor,
        ExitStack() as clients,
    ):
        yield LocalServer(f"http://127.0.0.1:{port}", supervisor, log, clients)


@contextmanager
def showing_refusals(screen: Screen) -> Iterator[None]:
    """A table moves on by itself after a long pause, and then refuses the answer to an old question."""
    try:
        yield
    except Refused as refusal:
        screen.say(str(refusal), "yellow")


def show_wallets(screen: Screen, people: Sequence[Person]) -> None:
    """For when everyone has left the table."""
    wallets = drawing.rows("Player", "Coins>", "Winnings>")
    for person in people:
        coins = person.client.me()["Balance"]
        wallets.add_row(person.name, f"{coins:,}", drawing.net(coins - WALLET))
    screen.show(Text(), drawing.felt("Final standings", "", wallets))
