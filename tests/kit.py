"""Real servers and players, so that a scenario is a few lines long.

ann, bob = casino.table("blackjack", players=2, decks=1).players
ann.table.script("Th 9s 7d 9c 9d Ks")
ann.do("bet/10")
assert bob.refused("hit").code == "no_bet"
"""

import itertools
import json
import logging
import os
import re
import socket
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from unittest import mock

import httpx
import pytest
from passlib.context import CryptContext
from websockets.sync.client import connect

from tests.forks import Forked, run_command

ROOT = Path(__file__).parents[1]
PASSWORD = "Secret#123"
FOLDERS = {"blackjack": "", "craps": "craps/", "poker": "poker/"}
_names = (f"player{number}" for number in itertools.count(1))
_logs = (f"server-{number}.log" for number in itertools.count(1))


def require(found, what):
    """Skips a test whose program is missing; in CI, where all is installed, fails it."""
    if not found:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{what} is not installed")
    return found


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def clean_environment(**settings):
    """This process's environment, with only the given CROUPIER_* settings."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("CROUPIER_")}
    return kept | {f"CROUPIER_{name.upper()}": str(value) for name, value in settings.items()}


def croupier(*arguments, cwd=None, variables=None, **settings):
    """Runs the command to its end."""
    command = [sys.executable, "-m", "croupier", *map(str, arguments)]
    environment = clean_environment(**settings) | (variables or {})
    return subprocess.run(command, capture_output=True, text=True, timeout=120, cwd=cwd, env=environment)


def until(condition, seconds=20):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return value


def profile(username, **changes):
    fields = {"Firstname": "First", "Lastname": "Last", "Password": PASSWORD, "Mail": "player@example.com"}
    return {"Username": username, **fields, **changes}


def ok(response):
    """The `data` of an answer that must be a success."""
    assert response.status_code == 200, f"{response.request.url.path}: {response.status_code} {response.text}"
    return response.json().get("data")


@dataclass
class Refused:
    status: int
    code: str
    sentence: str


def refused(response, status=400):
    """An answer that must be a failure, in the exact error shape."""
    assert response.status_code == status, f"{response.request.url.path}: {response.status_code} {response.text}"
    body = response.json()
    assert body == {"status": "error", "error": body["error"]}
    return Refused(status, response.headers["X-Error-Code"], body["error"])


class _HashesOnce(CryptContext):
    """Real argon2, with its answers remembered: players share a password, and each would cost two hashes."""

    hash = cache(CryptContext.hash)
    verify = cache(CryptContext.verify)


def _hashing_once():
    return mock.patch("croupier.service.accounts.passwords.CryptContext", _HashesOnce)


def serve_sandbox(database):
    """Not the command itself, which refuses a sandbox on a database that a test can look into."""
    from croupier import Settings, server

    with _hashing_once():
        server.serve(Settings(database=database))


class Server:
    """A server process; use it in a `with`. `settings` are CROUPIER_* variables, such as `auth="open"`.

    `url` has no /v1; `http` is a client under /v1; `log` is the file that holds all that the server has written.
    The server chooses `port`, so it and `url` are known after the first start. A restart keeps them.
    """

    def __init__(self, folder, database=None, command=None, variables=None, **settings):
        self.variables = variables or {}
        self.command = command
        self.folder = Path(folder)
        # Another program, or a quiet log, may never name its port.
        self.port = free_port() if command or settings.get("log_level") in ("warning", "error") else 0
        self.database = database or f"sqlite:///{self.folder / 'croupier.db'}"
        self.log = self.folder / next(_logs)
        self.settings = {"rate_limits": "off", "bot_seconds": 0.02, "database": self.database} | settings
        limits = httpx.Limits(max_connections=None, max_keepalive_connections=50)
        # There is no TLS here, and loading the certificates takes a tenth of a second.
        self.http = httpx.Client(base_url=f"{self.url}/v1", timeout=40, limits=limits, trust_env=False, verify=False)
        self.process = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *_):
        self.http.close()
        self.stop()

    def launch(self):
        program = f"import tests.kit; tests.kit.serve_sandbox({self.database!r})"
        command = ["-c", program] if self.settings.get("sandbox") else ["-m", "croupier", "serve"]
        environment = clean_environment(host="127.0.0.1", port=self.port, **self.settings)
        if self.settings.get("sandbox"):
            del environment["CROUPIER_DATABASE"]
        if not (self.command or self.variables or "workers" in self.settings):
            self.log.touch()
            task = (serve_sandbox, [self.database]) if self.settings.get("sandbox") else (run_command, ["serve"])
            self.process = Forked(*task, environment, self.log)
            return
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command or [sys.executable, *command],
                cwd=self.folder if self.command else ROOT,
                env=environment | self.variables,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def start(self):
        if self.process is None or self.process.poll() is not None:
            self.launch()
        self.port = self.port or until(self._logged_port, 90)
        self.http.base_url = f"{self.url}/v1"
        until(self._is_up, 90)
        return self

    def _logged_port(self):
        assert self.process.poll() is None, self.log.read_text()
        found = re.search(r'"url":"http://127.0.0.1:(\d+)', self.log.read_text())
        return found and int(found[1])

    def _is_up(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return self.http.get(f"{self.url}/healthz").is_success
        except httpx.TransportError:
            return False

    def stop(self):
        if self.process is not None:
            self.process.terminate()
            try:
                self.process.wait(30)
            finally:
                self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def audit(self):
        """The audit must pass. It runs in this process, unless `variables` may have installed other games."""
        from croupier.service.checks.audit import audit
        from croupier.storage.database import Database

        if self.variables:
            result = croupier("audit", "--database", self.database, variables=self.variables)
            assert result.returncode == 0, result.stdout + result.stderr
        else:
            with closing(Database(self.database)) as database:
                assert audit(database).faults == []

    def player(self, balance=None, *, login=True, username=None):
        """A new player. Without `login` they have no token, like a client that knows only the spec."""
        username = username or next(_names)
        registered = self.http.post("/register", json=profile(username))
        ok(registered)
        player = Player(self, int(registered.headers["Location"].rpartition("/")[2]), username)
        if login:
            player.login()
        if balance is not None:
            player.set_balance(balance)
        return player

    def table(self, game="blackjack", players=1, balance=None, **options):
        """A new table with new players seated; the first is its creator. `options` go by their wire names."""
        seated = [self.player(balance) for _ in range(players)]
        table = (seated[0] if seated else self.player()).create(game, **options)
        for player in seated:
            player.join(table)
        return table

    def socket(self, headers=None, path="/v1/socket", **options):
        return Socket(self, headers, path, **options)

    def skip(self, seconds):
        """Moves the sandbox's time on."""
        ok(self.http.post("/sandbox/clock", json={"Seconds": seconds}))


class _Streams(threading.local):
    """Stands in for `sys` where the server logs, so that each server's thread has a standard error of its own."""

    def __getattr__(self, name):
        return getattr(sys, name)


_streams = _Streams()


class InProcess(Server):
    """The same application on a real port, in a thread of this process. It starts in a tenth of the time.

    There is no `process` to kill, and the metrics and the level of the log are shared by all that run here.
    """

    connections = None
    """A `Connections` with other limits than the server's own; set it before the start."""
    loop = "auto"
    _thread = None

    def start(self):
        import uvicorn

        from croupier import Settings, create_app
        from croupier.api.http.connections import Connections
        from croupier.server import http_config
        from croupier.service.telemetry import logs

        logs.sys = _streams
        for library in ("uvicorn", "asyncio"):
            logging.getLogger(library).handlers = [logs._Forward(logging.WARNING)]
        with mock.patch.dict(os.environ, clean_environment(), clear=True):
            app = create_app(Settings(**self.settings))
        config = http_config(app, self.connections or Connections(), host="127.0.0.1", port=self.port, loop=self.loop)
        self._uvicorn = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._run, daemon=True)
        with _hashing_once():
            self._thread.start()
            until(lambda: self._uvicorn.started or not self._thread.is_alive(), 90)
        assert self._uvicorn.started, self.log.read_text()
        self.port = self._uvicorn.servers[0].sockets[0].getsockname()[1]
        self.http.base_url = f"{self.url}/v1"
        return self

    def _run(self):
        with self.log.open("ab") as _streams.stderr:
            self._uvicorn.run()

    def stop(self):
        if self._thread is not None:
            self._uvicorn.should_exit = True
            self._thread.join(30)
            assert not self._thread.is_alive(), "the server did not stop"


class Table:
    def __init__(self, server, game, table_id):
        self.server, self.game, self.id, self.players = server, game, table_id, []

    def script(self, cards):
        """`script("As Td 7h")`"""
        ok(self.server.http.post(f"/sandbox/tables/{self.id}/script", json={"Cards": cards.split()}))

    def dice(self, *rolls):
        """`dice((3, 4), (6, 6))`"""
        ok(self.server.http.post(f"/sandbox/tables/{self.id}/script", json={"Dice": rolls}))

    def view(self):
        """The spectators' view."""
        return ok(self.server.http.get(f"/tables/{self.id}"))

    def events(self, reader=None, **query):
        headers = reader and reader.headers
        return ok(self.server.http.get(f"/tables/{self.id}/events", params=query, headers=headers))["events"]

    def rounds(self, **query):
        return ok(self.server.http.get(f"/tables/{self.id}/rounds", params=query))["rounds"]


class Player:
    """Actions go to the game of the table that the player last created or joined."""

    def __init__(self, server, player_id, username):
        self.server, self.id, self.username = server, player_id, username
        self.game, self.table, self.token = "blackjack", None, None

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def login(self, password=PASSWORD):
        self.token = ok(self.server.http.post("/login", json={"Username": self.username, "Password": password}))[
            "Token"
        ]

    def get(self, path, headers=None, **query):
        """Any path under /v1, with the player's token."""
        return self.server.http.get(path, params=query or None, headers=self.headers | (headers or {}))

    def path(self, action):
        return f"/player/{self.id}/{FOLDERS.get(self.game, self.game + '/')}{action}"

    def send(self, action, headers=None, **query):
        """The raw response to `send("bet/10", on="field")`."""
        return self.get(self.path(action), headers, **query)

    def do(self, action, headers=None, **query):
        return ok(self.send(action, headers, **query))

    def refused(self, action, status=400, headers=None, **query):
        return refused(self.send(action, headers, **query), status)

    def create(self, game="blackjack", name="Lounge", **options):
        self.game = game
        return Table(self.server, game, self.do(f"createTable/{name}", **options)["table"]["Id"])

    def join(self, table, **query):
        self.game = table.game
        answer = self.do(f"join/{table.id}", **query)
        self.table = table
        table.players.append(self)
        return answer

    def view(self):
        return self.do("refresh")

    def actions(self):
        return [action["Action"] for action in self.view()["You"]["Actions"]]

    def balance(self):
        return ok(self.get(f"/player/{self.id}"))["player"]["Balance"]

    def set_balance(self, balance):
        ok(self.server.http.post(f"/sandbox/players/{self.id}/balance", json={"Balance": balance}))

    def ledger(self, **query):
        return ok(self.get(f"/player/{self.id}/ledger", **query))["entries"]

    def stream(self):
        return events(self.server, self.path("stream"), self.headers)

    def socket(self):
        return self.server.socket(self.headers)


class Socket:
    """An open WebSocket; use it in a `with`. Pushes that arrive before an answer are kept for `push`."""

    def __init__(self, server, headers, path, **options):
        self._opening = connect(
            f"ws://127.0.0.1:{server.port}{path}", additional_headers=headers, proxy=None, **options
        )
        self._ids, self._pushes = itertools.count(1), []

    def __enter__(self):
        self.connection = self._opening.__enter__()
        return self

    def __exit__(self, *error):
        self._opening.__exit__(*error)

    def send(self, **message):
        message = {"Id": next(self._ids)} | message
        self.connection.send(json.dumps(message))
        return message["Id"]

    def answer(self):
        while "Status" not in (message := json.loads(self.connection.recv(20))):
            self._pushes.append(message)
        return message

    def ask(self, **message):
        sent, answer = self.send(**message), self.answer()
        assert answer["Id"] == sent
        return answer

    def ok(self, **message):
        answer = self.ask(**message)
        assert (answer["Status"], answer["Code"]) == (200, None), answer
        return answer["Body"].get("data")

    def push(self, seconds=20):
        return self._pushes.pop(0) if self._pushes else json.loads(self.connection.recv(seconds))

    def events_until(self, seq):
        found = self.push()["Events"]
        while not found or found[-1]["Seq"] < seq:
            found += self.push()["Events"]
        return found


@contextmanager
def events(server, path, headers=None):
    """An iterator over the views or the events of a stream; each id is checked against the `Version` or the `Seq`."""

    def views(lines):
        event_id = None
        for line in lines:
            if line.startswith("id: "):
                event_id = int(line[4:])
            elif line.startswith("data: "):
                view = json.loads(line[6:])
                assert view["Seq" if "Type" in view else "Version"] == event_id
                yield view

    with server.http.stream("GET", path, headers=headers) as response:
        assert response.status_code == 200, response.read()
        assert response.headers["Content-Type"].startswith("text/event-stream")
        yield views(response.iter_lines())
