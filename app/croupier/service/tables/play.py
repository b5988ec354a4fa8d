"""Creating, joining, playing at and leaving a table of any game."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from croupier.rules.engine import TableEngine, no_seat, open_table
from croupier.rules.game import AnyGame, AnyTable, Viewer
from croupier.rules.idleness import longest_idle
from croupier.rules.moves import Move
from croupier.rules.options import TableOptions
from croupier.rules.refusal import Refusal
from croupier.service import encoding
from croupier.service.accounts.actions import Action
from croupier.service.accounts.players import player_answer
from croupier.service.errors import TooMany
from croupier.service.tables.presence import Presence
from croupier.service.transactions.unit_of_work import UnitOfWork
from croupier.service.transactions.writer import Writer
from croupier.storage import formats, tables
from croupier.storage.accounts import Account

MAX_OPEN_TABLES = 50

Render = Callable[[UnitOfWork, TableEngine, int], bytes]
"""Makes the answer to a player inside the transaction, where it can be stored under their key."""


def view_answer(work: UnitOfWork, engine: TableEngine, player: int) -> bytes:
    table = engine.table
    viewer = Viewer(player, work.accounts[player].balance) if table.seat_of(player) else None
    return encoding.answer(engine.game.view(table, viewer, work.paused))


def own_table(work: UnitOfWork, account: Account, game: AnyGame) -> AnyTable:
    if game.name not in account.seats:
        raise no_seat(game)
    return work.table(account.seats[game.name])


def table_of_game(work: UnitOfWork, table_id: int, game: AnyGame) -> AnyTable:
    table = work.table(table_id)
    if table.game != game.name:
        raise Refusal("wrong_game", f"Table {table_id} is a {table.game} table, not a {game.name} table")
    return table


class Tables:
    def __init__(self, writer: Writer, presence: Presence, *, limited: bool) -> None:
        self._writer = writer
        self._presence = presence
        self._limited = limited

    def create(self, action: Action, game: AnyGame, name: str, options: TableOptions) -> Awaitable[bytes]:
        def perform(work: UnitOfWork, account: Account) -> bytes:
            if self._limited and tables.count_open(work.connection, account.id) >= MAX_OPEN_TABLES:
                raise TooMany(
                    "rate_limited",
                    f"Player already has {MAX_OPEN_TABLES} open tables; one closes after it has been empty for a day",
                    3600,
                )
            stored_options = formats.to_text(options.shown)
            table_id = tables.create(work.connection, game.name, name, account.id, stored_options, work.time_of_day)
            # Read back, so that tables with the same options share one copy.
            shared = formats.read_options(game.name, stored_options)
            engine = work.engine(open_table(game, table_id, name, account.id, shared, work))
            if action.seed is not None:
                engine.seed(account.id, action.seed)
            work.post(engine)
            return encoding.answer({"table": {"Id": table_id, "Name": name}})

        return action.submit(self._writer, perform)

    def join(
        self, action: Action, game: AnyGame, table_id: int, arguments: Mapping[str, Any], render: Render = view_answer
    ) -> Awaitable[bytes]:
        def perform(work: UnitOfWork, account: Account) -> bytes:
            player = account.id
            table = table_of_game(work, table_id, game)
            old_table = own_table(work, account, game) if account.seats.get(game.name, table_id) != table_id else None
            engine = action.open(work, table)
            if not table.seat_of(player):
                old = None if old_table is None else _get_up(work, old_table, player)
                engine.balances[player] = old.balances[player] if old else work.accounts[player].balance
                if len(table.seats) == table.options.seats:
                    unused = self._presence.longest_absent(work, table) or longest_idle(game, table, work.now)
                    if unused:
                        engine.leave(unused)
                engine.sit(player, account.username, **arguments)
                if old:
                    work.post(old)
            work.post(engine)
            return render(work, engine, player)

        return action.submit(self._writer, perform, (game.name,), (table_id,))

    def move(self, action: Action, game: AnyGame, move: Move, render: Render = view_answer) -> Awaitable[bytes]:
        def perform(work: UnitOfWork, account: Account) -> bytes:
            engine = action.open(work, own_table(work, account, game))
            engine.move(account.id, move)
            work.post(engine)
            return render(work, engine, account.id)

        return action.submit(self._writer, perform, (game.name,))

    def leave(self, action: Action, game: AnyGame) -> Awaitable[bytes]:
        def perform(work: UnitOfWork, account: Account) -> bytes:
            engine = action.open(work, own_table(work, account, game))
            engine.leave(account.id)
            work.post(engine)
            return player_answer(work, account.id)

        return action.submit(self._writer, perform, (game.name,))


def _get_up(work: UnitOfWork, table: AnyTable, player: int) -> TableEngine:
    """Leaves one table for another. Not posted yet, since the other may still refuse."""
    engine = work.engine(table)
    if engine.game.in_play(table.state, player):
        raise Refusal(
            "coins_in_play", f"Player has coins in play at table {table.id}; finish the round or leave that table first"
        )
    engine.leave(player)
    return engine
