"""Fills a database with seated players through the real services, but with one password hash for all."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import msgspec

from croupier.registry import installed_games
from croupier.service.accounts import credentials
from croupier.service.accounts.actions import Action
from croupier.service.accounts.credentials import Token
from croupier.service.accounts.passwords import Passwords
from croupier.service.services import Services
from croupier.service.transactions.command import Command
from croupier.service.transactions.unit_of_work import UnitOfWork
from croupier.settings import Settings
from croupier.storage import accounts, migrate
from croupier.storage.database import Database

T = TypeVar("T")

PASSWORD = "Secret#123"
SEATS = 5
# Enough to last, and below the table's limit, as a real balance is.
_BALANCE, _BUY_IN = 900_000, 800_000
_OPTIONS: dict[str, dict[str, int]] = {
    "blackjack": {},
    "craps": {"betSeconds": 0},
    "poker": {"autoDealSeconds": 0, "maxBuyIn": _BUY_IN},
}
GAMES = tuple(_OPTIONS)
"""Those that the load generators can play."""
VARIANTS = ("omaha", "omahaHiLo")
"""Of poker. `populate` takes them in place of a game."""


@dataclass(frozen=True)
class Player:
    id: int
    username: str
    token: str

    @property
    def action(self) -> Action:
        return Action(self.id, Token.parse(self.token.encode()))


@dataclass(frozen=True)
class Table:
    id: int
    game: str
    players: list[Player]

    def path(self, player: Player, action: str) -> str:
        return f"/v1/player/{player.id}/{'' if self.game == 'blackjack' else self.game + '/'}{action}"


def populate(url: str, games: Sequence[str], ledger_rows: int = 0) -> list[Table]:
    """A table of five for each of `games`."""
    with closing(Database(url)) as database:
        migrate.upgrade(database)
        return asyncio.run(_populate(Services(Settings(database=url, rate_limits=False), database), games, ledger_rows))


async def _in_lots(jobs: Sequence[Callable[[], Awaitable[T]]]) -> list[T]:
    done: list[T] = []
    for start in range(0, len(jobs), 1000):
        done += await asyncio.gather(*(job() for job in jobs[start : start + 1000]))
    return done


async def _populate(services: Services, games: Sequence[str], ledger_rows: int) -> list[Table]:
    password_hash = await Passwords().hash(PASSWORD)

    def register(number: int, work: UnitOfWork) -> Player:
        name = f"player{number}"
        names = {"username": name, "username_key": name, "firstname": "First", "lastname": "Last"}
        account = accounts.create(
            work.connection, work.time_of_day, mail="player@example.com", password_hash=password_hash, **names
        )
        work.accounts[account.id] = account
        token, tokens = credentials.mint(account, work.time_of_day)
        work.amend(account.id, tokens=tokens, logged_in=True)
        work.grant(account.id, _BALANCE, "Welcome")
        return Player(account.id, name, token)

    async def seat(number: int, name: str) -> Table:
        name, variant = ("poker", {"variant": name}) if name in VARIANTS else (name, {})
        game = installed_games()[name]
        players = [await services.writer.submit(Command(partial(register, number * SEATS + n))) for n in range(SEATS)]
        options = game.options_type.model_validate({**_OPTIONS[name], **variant})
        created: Any = msgspec.json.decode(await services.tables.create(players[0].action, game, "Lounge", options))
        table = Table(created["data"]["table"]["Id"], name, players)
        for player in players:
            await services.tables.join(
                player.action, game, table.id, {"buy_in": _BUY_IN} if name == "poker" else {}, lambda *_: b""
            )
        return table

    def pad(players: list[int], work: UnitOfWork) -> None:
        for player in players:
            work.grant(player, 1, "Refill")

    async with services.running():
        tables = await _in_lots([partial(seat, number, name) for number, name in enumerate(games)])
        ids = [player.id for table in tables for player in table.players]
        # Round and round, so that each player's rows lie scattered as real play leaves them.
        for start in range(len(ids), ledger_rows, 5000):
            some = [ids[row % len(ids)] for row in range(start, min(start + 5000, ledger_rows))]
            await services.writer.submit(Command(partial(pad, some), set(some)))
    return tables
