"""Logs a bot in: by a token, by a name and password, or with an account that is made for it and kept."""

import json
import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from croupier.arena.programs.entrants import Entrant
from croupier.client.client import Client
from croupier.client.errors import Forbidden, NameTaken, NotFound, Unauthorized
from croupier.errors import SetupError
from croupier.rules.fairness import digest
from croupier.wire.accounts import Login


@dataclass(frozen=True)
class Credentials:
    username: str
    password: str

    def log_in(self, client: Client) -> None:
        client.login(self.username, self.password)

    def log_in_or_register(self, client: Client) -> None:
        try:
            client.find_player(self.username)
        except NotFound:
            self._register(client)
        self.log_in(client)

    def _register(self, client: Client) -> None:
        try:
            with suppress(NameTaken):
                client.register(self.username, self.password, firstname="Bot", lastname="Bot", mail="bot@example.com")
        except Forbidden:
            advice = "ask its operator for one, and set CROUPIER_TOKEN, or CROUPIER_USERNAME and CROUPIER_PASSWORD"
            raise SetupError(f"this server makes no new accounts; {advice}") from None


def given_session() -> Login | None:
    token = os.environ.get("CROUPIER_TOKEN", "").strip().removeprefix("Bearer ").strip()
    if not token:
        return None
    if not (found := re.fullmatch(r"([0-9]{1,18})\.[!-~]+", token)):
        raise SetupError("CROUPIER_TOKEN is not a token, such as a login gives")
    return {"Id": int(found[1]), "Token": token}


@contextmanager
def logged_in(client: Client, entrant: Entrant, folder: Path) -> Iterator[Credentials | None]:
    """Gives what can log in again, unless the client came with a token."""
    username, password = os.environ.get("CROUPIER_USERNAME", "").strip(), os.environ.get("CROUPIER_PASSWORD", "")
    if client.session:
        yield None
    elif username and password:
        (given := Credentials(username, password)).log_in_or_register(client)
        yield given
    elif username or password:
        raise SetupError("set both CROUPIER_USERNAME and CROUPIER_PASSWORD, or neither")
    else:
        with _free_file(folder, digest(client.url, str(entrant.file or entrant.name))[:16]) as file:
            kept = _read(file) or _make(file, client.url, entrant)
            try:
                kept.log_in_or_register(client)
            except Unauthorized:
                raise SetupError(
                    f"the password of {kept.username} is refused; delete {file} for a new account"
                ) from None
            yield kept


@contextmanager
def _free_file(folder: Path, key: str) -> Iterator[Path]:
    """A second copy of a running bot gets a second account, so that the two can meet."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for copy in count(1):
            with suppress(Timeout):
                (lock := FileLock(folder / f"{key}-{copy}.lock")).acquire(blocking=False)
                break
    except OSError as error:
        advice = "set CROUPIER_USERNAME and CROUPIER_PASSWORD"
        raise SetupError(f"cannot keep an account in {folder}: {error.strerror}; {advice}") from None
    try:
        yield folder / f"{key}-{copy}.json"
    finally:
        lock.release()


def _read(file: Path) -> Credentials | None:
    try:
        kept = json.loads(file.read_bytes())
        return Credentials(kept["Username"], kept["Password"])
    except FileNotFoundError:
        return None
    except (OSError, ValueError, LookupError, TypeError):
        raise SetupError(f"cannot read {file}; delete it for a new account") from None


def _make(file: Path, url: str, entrant: Entrant) -> Credentials:
    """It is stored before it is registered, so that no account is ever lost."""
    source = entrant.style.name if entrant.style else Path(entrant.file or entrant.command[-1]).stem
    name = re.sub("[^A-Za-z0-9]+", "-", source).strip("-")[:24] or "bot"
    made = Credentials(f"{name}-{secrets.token_hex(3)}", f"Aa1!{secrets.token_urlsafe(24)}")
    file.touch(mode=0o600)
    file.write_text(json.dumps({"Url": url, "Username": made.username, "Password": made.password}))
    return made
