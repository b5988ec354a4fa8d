"""Coins from the house, and a player's ledger."""

import math
from collections.abc import Awaitable, Sequence
from typing import Any

from msgspec import Raw
from sqlalchemy import Connection

from croupier.registry import installed_games
from croupier.rules.refusal import Refusal
from croupier.rules.views import timestamp
from croupier.service.accounts.actions import Action
from croupier.service.accounts.players import player_answer
from croupier.service.transactions.access import ADMIN
from croupier.service.transactions.pages import Pages
from croupier.service.transactions.unit_of_work import UnitOfWork
from croupier.service.transactions.writer import Writer
from croupier.storage import ledger, tables, tournaments
from croupier.storage.accounts import Account
from croupier.wire.accounts import LedgerEntry

_HOUR = 60 * 60 * 1000
_CLOCKS_DIFFER = 5000


class Wallet:
    def __init__(self, pages: Pages, writer: Writer, starting_coins: int) -> None:
        self._pages = pages
        self._writer = writer
        self._starting_coins = starting_coins

    def refill(self, action: Action) -> Awaitable[bytes]:
        def perform(work: UnitOfWork, account: Account) -> bytes:
            # Coins at a game that is not installed are out of reach, and must not block a refill for ever.
            games = installed_games()
            seated = [work.table(table_id, ADMIN) for game in games for table_id in account.seats.get(game, ())]
            account = work.account(account.id)
            if entered := tournaments.at_stake(work.connection, account.id):
                raise Refusal("coins_on_table", f"Player cannot refill while they are in tournament {entered[0]}")
            held = [table.id for table in seated if games[table.game].stakes(table.state).get(account.id)]
            if held := held + [each for each in account.left_tables if tables.game_of(work.connection, each) in games]:
                raise Refusal("coins_on_table", f"Player cannot refill with coins on table {held[0]}")
            if account.balance >= self._starting_coins:
                raise Refusal(
                    "refill_not_needed",
                    f"A refill goes up to {self._starting_coins} coins, and the balance is already {account.balance}",
                )
            # A refill that lies in the future was made before the clock was set back.
            if 0 < (wait := (account.refilled_at or 0) + _HOUR - work.time_of_day) <= _HOUR + _CLOCKS_DIFFER:
                raise Refusal(
                    "refill_too_soon",
                    f"One refill an hour is allowed; the next is in {math.ceil(min(wait, _HOUR) / 60_000)} min",
                )
            work.amend(account.id, refilled_at=work.time_of_day)
            work.grant(account.id, self._starting_coins - account.balance, "Refill")
            return player_answer(work, account.id)

        return action.submit(self._writer, perform, games=installed_games())

    async def statement(self, player: int, before: int | None, limit: int) -> tuple[list[Raw], int]:
        """A page of entries and the balance, from one snapshot."""
        balance = 0

        def read(connection: Connection) -> Sequence[Any]:
            nonlocal balance
            balance = ledger.balance(connection, player)
            return ledger.page(connection, player, before, limit)

        entries = await self._pages.build(read, _show_entry)
        return entries, balance


def _show_entry(row: Any) -> LedgerEntry:
    key, amount, reason, table, round_id, at, tournament = row
    entry: LedgerEntry = {
        "Id": key,
        "Amount": amount,
        "Reason": reason,
        "TableId": table,
        "RoundId": round_id,
        "At": timestamp(at),
    }
    if tournament is not None:
        entry["TournamentId"] = tournament
    return entry
