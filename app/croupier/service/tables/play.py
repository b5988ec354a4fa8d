"""Creating, joining, playing at and leaving a table of any game."""

from collections.abc import Awaitable, Callable

from croupier.rules.engine import Croupier, no_seat, open_table
from croupier.rules.game import AnyGame, AnyTable, Move, Viewer
from croupier.rules.options import TableOptions
from croupier.rules.refusal import Refusal
from croupier.service import encoding
from croupier.service.accounts.actions import Action
from croupier.service.accounts.players import player_answer
from croupier.service.errors import TooMany
from croupier.service.tables.presence import Presence
from croupier.service.transactions.unit_of_work import Books
from croupier.service.transactions.writer import Writer
from croupier.storage import formats, tables
from croupier.storage.accounts import Account

MAX_OPEN_TABLES = 50

Render = Callable[[Books, Croupier, int], bytes]
"""Makes the answer to a player inside the transaction, where it can be stored under their key."""


def view_answer(books: Books, croupier: Croupier, player: int) -> bytes:
    table = croupier.table
    viewer = Viewer(player, books.accounts[player].balance) if table.seat_of(player) else None
    return encoding.answer(croupier.game.view(table, viewer, books.paused))


def own_table(books: Books, account: Account, game: AnyGame) -> AnyTable:
    if game.name not in account.seats:
        raise no_seat(game)
    return books.table(account.seats[game.name])


def table_of_game(books: Books, table_id: int, game: AnyGame) -> AnyTable:
    table = books.table(table_id)
    if table.game != game.name:
        raise Refusal("wrong_game", f"Table {table_id} is a {table.game} table, not a {game.name} table")
    return table


class Tables:
    def __init__(self, writer: Writer, presence: Presence, *, limited: bool) -> None:
        self._writer = writer
        self._presence = presence
        self._limited = limited

    def create(self, action: Action, game: AnyGame, name: str, options: TableOptions) -> Awaitable[bytes]:
        def perform(books: Books, account: Account) -> bytes:
            if self._limited and tables.count_open(books.connection, account.id) >= MAX_OPEN_TABLES:
                raise TooMany(
                    "rate_limited",
                    f"Player already has {MAX_OPEN_TABLES} open tables; one closes after it has been empty for a day",
                    3600,
                )
            stored_options = formats.to_text(options.shown)
            table_id = tables.create(books.connection, game.name, name, account.id, stored_options, books.time_of_day)
            # Read back, so that tables with the same options share one copy.
            shared = formats.read_options(game.name, stored_options)
            croupier = books.croupier(open_table(game, table_id, name, account.id, shared, books))
            if action.seed is not None:
                croupier.seed(account.id, action.seed)
            books.post(croupier)
            return encoding.answer({"table": {"Id": table_id, "Name": name}})

        return action.submit(self._writer, perform)

    def join(
        self, action: Action, game: AnyGame, table_id: int, buy_in: int | None = None, render: Render = view_answer
    ) -> Awaitable[bytes]:
        def perform(books: Books, account: Account) -> bytes:
            player = account.id
            table = table_of_game(books, table_id, game)
            old_table = own_table(books, account, game) if account.seats.get(game.name, table_id) != table_id else None
            croupier = action.open(books, table)
            if not table.seat_of(player):
                old = None if old_table is None else _get_up(books, old_table, player)
                croupier.balances[player] = old.balances[player] if old else books.accounts[player].balance
                full = len(table.seats) == table.options.seats
                if full and (absent := self._presence.longest_absent(books, table)):
                    croupier.leave(absent)
                croupier.sit(player, account.username, buy_in)
                if old:
                    books.post(old)
            books.post(croupier)
            return render(books, croupier, player)

        return action.submit(self._writer, perform, (game.name,), (table_id,))

    def move(self, action: Action, game: AnyGame, move: Move, render: Render = view_answer) -> Awaitable[bytes]:
        def perform(books: Books, account: Account) -> bytes:
            croupier = action.open(books, own_table(books, account, game))
            croupier.move(account.id, move)
            books.post(croupier)
            return render(books, croupier, account.id)

        return action.submit(self._writer, perform, (game.name,))

    def leave(self, action: Action, game: AnyGame) -> Awaitable[bytes]:
        def perform(books: Books, account: Account) -> bytes:
            croupier = action.open(books, own_table(books, account, game))
            croupier.leave(account.id)
            books.post(croupier)
            return player_answer(books, account.id)

        return action.submit(self._writer, perform, (game.name,))


def _get_up(books: Books, table: AnyTable, player: int) -> Croupier:
    """Leaves one table for another. Not posted yet, since the other may still refuse."""
    croupier = books.croupier(table)
    if croupier.game.in_play(table.state, player):
        raise Refusal(
            "coins_in_play", f"Player has coins in play at table {table.id}; finish the round or leave that table first"
        )
    croupier.leave(player)
    return croupier
