"""Creating, joining, playing at and leaving a table of any game."""

from collections.abc import Awaitable, Mapping
from typing import Any

from msgspec.structs import replace

from croupier.rules.engine import TableEngine, no_seat, open_table
from croupier.rules.game import AnyGame, AnyTable
from croupier.rules.idleness import longest_idle
from croupier.rules.moves import Move
from croupier.rules.options import TableOptions
from croupier.rules.refusal import Refusal
from croupier.service import encoding
from croupier.service.accounts.actions import Action
from croupier.service.accounts.players import player_answer
from croupier.service.errors import Forbidden, TooMany
from croupier.service.tables.presence import Presence
from croupier.service.tables.viewing import Render, Viewing
from croupier.service.transactions.access import Caller
from croupier.service.transactions.unit_of_work import UnitOfWork
from croupier.service.transactions.writer import Writer
from croupier.storage import formats, tables
from croupier.storage.accounts import Account
from croupier.wire.common import TableName

MAX_OPEN_TABLES = 50
MAX_SEATS = 8


def own_table(work: UnitOfWork, account: Account, game: AnyGame, wanted: int | None) -> AnyTable:
    if (table_id := account.table_in(game.name, wanted)) is None:
        raise no_seat(game, wanted)
    return work.table(table_id, Caller(account.id))


def table_of_game(work: UnitOfWork, table_id: int, game: AnyGame, caller: Caller) -> AnyTable:
    table = work.table(table_id, caller)
    if table.game != game.name:
        raise Refusal("wrong_game", f"Table {table_id} is a {table.game} table, not a {game.name} table")
    return table


class Tables:
    def __init__(self, writer: Writer, presence: Presence, viewing: Viewing, *, limited: bool) -> None:
        self._writer = writer
        self._presence = presence
        self._viewing = viewing
        self._limited = limited

    def create(self, action: Action, game: AnyGame, name: str, options: TableOptions) -> Awaitable[bytes]:
        def perform(work: UnitOfWork, account: Account) -> bytes:
            if self._limited and tables.count_open(work.connection, account.id) >= MAX_OPEN_TABLES:
                raise TooMany(
                    "rate_limited",
                    f"Player already has {MAX_OPEN_TABLES} open tables; close one, or leave one empty for a day",
                    3600,
                )
            table_id = work.table_id(game.name, name, account.id, options)
            # Read back, so that tables with the same options share one copy.
            shared = formats.read_options(game.name, formats.to_text(options.shown))
            table = open_table(game, table_id, name, account.id, shared, work)
            engine = work.engine(replace(table, active_at=work.now))
            if action.seed is not None:
                engine.seed(account.id, action.seed)
            created: TableName = {"Id": table_id, "Name": name}
            if code := work.post(engine).hosting.code:
                created["Code"] = code
            return encoding.answer({"table": created})

        return action.submit(self._writer, perform)

    def join(
        self,
        action: Action,
        game: AnyGame,
        table_id: int,
        arguments: Mapping[str, Any],
        render: Render | None = None,
        *,
        also: bool = False,
        code: str | None = None,
    ) -> Awaitable[bytes]:
        def perform(work: UnitOfWork, account: Account) -> bytes:
            player = account.id
            table = table_of_game(work, table_id, game, Caller(player, code))
            seated = table.seat_of(player) is not None
            if not seated and player in table.hosting.banned:
                raise Forbidden("banned_from_table", f"The host has banned this player from table {table_id}")
            old_table = None if seated else _table_to_give_up(work, account, game, action.table, also=also)
            engine = action.open(work, table)
            if not seated:
                old = None if old_table is None else _get_up(work, old_table, player)
                engine.balances[player] = old.balances[player] if old else work.accounts[player].balance
                self._make_room(work, engine)
                engine.sit(player, account.username, **arguments)
                if old:
                    work.post(old)
            elif table.tournament:
                engine.set_away(player, False)
            if seated and account.table_in(game.name) != table_id:
                # The moves that follow a join are meant for its table.
                work.amend(player, seats=account.seats_with(game.name, table_id))
            work.post(engine)
            return (render or self._viewing.answer)(work, engine, Caller(player))

        return action.submit_at_seat(self._writer, perform, game.name, table_id)

    async def move(self, action: Action, game: AnyGame, move: Move, render: Render | None = None) -> bytes:
        def perform(work: UnitOfWork, account: Account) -> bytes:
            engine = action.open(work, own_table(work, account, game, action.table))
            engine.move(account.id, move)
            work.post(engine)
            if engine.refusal:
                return encoding.refusal(engine.refusal)
            return (render or self._viewing.answer)(work, engine, Caller(account.id))

        return encoding.unless_refused(await action.submit_at_seat(self._writer, perform, game.name))

    def leave(self, action: Action, game: AnyGame) -> Awaitable[bytes]:
        def perform(work: UnitOfWork, account: Account) -> bytes:
            engine = action.open(work, own_table(work, account, game, action.table))
            engine.leave(account.id)
            work.post(engine)
            return player_answer(work, account.id)

        return action.submit_at_seat(self._writer, perform, game.name)

    def _make_room(self, work: UnitOfWork, engine: TableEngine) -> None:
        table = engine.table
        if len(table.seats) < table.options.seats:
            return
        if absent := self._presence.longest_absent(work, table):
            engine.leave(absent, "Absent")
        elif idle := longest_idle(engine.game, table, work.now):
            engine.leave(idle, "Idle")


def _table_to_give_up(
    work: UnitOfWork, account: Account, game: AnyGame, wanted: int | None, *, also: bool
) -> AnyTable | None:
    held = len(account.seats.get(game.name, ()))
    table = None if also or not (held or wanted) else own_table(work, account, game, wanted)
    # A seat in a tournament is kept until the player is out.
    if table and not table.tournament:
        return table
    if held >= MAX_SEATS:
        raise Refusal("too_many_seats", f"Player already has {MAX_SEATS} {game.name} seats; leave one first")
    return None


def _get_up(work: UnitOfWork, table: AnyTable, player: int) -> TableEngine:
    """Leaves one table for another. Not posted yet, since the other may still refuse."""
    engine = work.engine(table)
    if engine.game.in_play(table.state, player):
        raise Refusal(
            "coins_in_play", f"Player has coins in play at table {table.id}; finish the round or leave that table first"
        )
    engine.leave(player, "Moved")
    return engine
