"""What the admin reads: accounts and the log."""

from collections.abc import Awaitable
from functools import partial
from typing import Any

from msgspec import Raw
from sqlalchemy import Connection

from croupier.rules.refusal import Refusal
from croupier.rules.views import timestamp
from croupier.service import encoding
from croupier.service.accounts.players import show_player
from croupier.service.errors import unknown
from croupier.service.transactions.pages import Pages
from croupier.storage import accounts, admin_log, directory
from croupier.storage.accounts import Account
from croupier.wire.admin import AdminLogEntry, ManagedPlayer


def person(account: Account) -> Account:
    if account.is_bot:
        raise Refusal("is_a_bot", f"Player {account.id} is a house bot, which only its table's host can manage")
    return account


def managed_answer(connection: Connection, account: Account) -> bytes:
    return encoding.answer({"player": _show_player((account, directory.details(connection, account.id)))})


class Directory:
    def __init__(self, pages: Pages) -> None:
        self._pages = pages

    def players(self, text: str, username: str | None, before: int | None, limit: int) -> Awaitable[list[Raw]]:
        def read(connection: Connection) -> list[tuple[Account, Any]]:
            rows = directory.page(connection, text, username, before, limit)
            found = {account.id: account for account in accounts.load(connection, [row.id for row in rows])}
            return [(found[row.id], row) for row in rows]

        return self._pages.build(read, _show_player)

    async def player(self, player: int) -> bytes:
        def read(connection: Connection) -> tuple[Account, bytes] | None:
            found = accounts.load(connection, [player])
            return (found[0], managed_answer(connection, found[0])) if found else None

        if (shown := await self._pages.reads.query(read)) is None:
            raise unknown("player", player)
        account, answer = shown
        person(account)
        return answer

    def log(self, before: int | None, limit: int) -> Awaitable[list[Raw]]:
        return self._pages.build(partial(admin_log.page, before=before, limit=limit), _show_entry)


def _show_player(found: tuple[Account, Any]) -> ManagedPlayer:
    account, row = found
    return {
        "Id": account.id,
        "Username": account.username,
        "Balance": account.balance,
        "Seats": show_player(account)["Seats"],
        "Firstname": row.firstname,
        "Lastname": row.lastname,
        "Mail": row.mail,
        "ExternalId": row.external_id,
        "HasPassword": bool(account.password_hash),
        "Banned": account.banned,
        "Erased": account.erased,
        "CreatedAt": timestamp(row.created_at),
    }


def _show_entry(row: Any) -> AdminLogEntry:
    return {
        "Id": row.id,
        "At": timestamp(row.at),
        "Action": row.action,
        "PlayerId": row.player_id,
        "TableId": row.table_id,
        "Amount": row.amount,
        "Note": row.note,
    }
