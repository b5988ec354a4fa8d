"""Registering, logging in and out, and what is shown of a player."""

from collections.abc import Awaitable
from typing import cast

from croupier.registry import installed_games
from croupier.service import encoding
from croupier.service.accounts import credentials, tickets, usernames
from croupier.service.accounts.actions import Action
from croupier.service.accounts.credentials import Token
from croupier.service.accounts.passwords import Passwords
from croupier.service.errors import Unauthenticated, unknown
from croupier.service.transactions.command import Command
from croupier.service.transactions.queues import Queues
from croupier.service.transactions.unit_of_work import UnitOfWork
from croupier.storage import accounts
from croupier.storage.accounts import Account
from croupier.storage.usernames import username_key
from croupier.wire.accounts import Login, Player, PublicPlayer
from croupier.wire.common import GameName


def show_player(account: Account) -> Player:
    seats = [(game, table) for game in installed_games() for table in account.seats.get(game, ())]
    return {
        "Id": account.id,
        "Username": account.username,
        "Balance": account.balance,
        "Seats": [{"Game": cast(GameName, game), "TableId": table} for game, table in seats],
    }


def player_answer(work: UnitOfWork, player: int) -> bytes:
    return encoding.answer({"player": show_player(work.accounts[player])})


def open_account(work: UnitOfWork, username: str, password_hash: str, coins: int, **profile: str | None) -> int:
    names = usernames.columns(username)
    account = accounts.create(work.connection, work.time_of_day, password_hash=password_hash, **names, **profile)
    work.accounts[account.id] = account
    work.grant(account.id, coins, "Welcome")
    return account.id


def wrong_password() -> Unauthenticated:
    return Unauthenticated("bad_credentials", "Wrong username or password")


class Players:
    def __init__(self, queues: Queues, passwords: Passwords, starting_coins: int) -> None:
        self._reader = queues.reader
        self._urgent = queues.urgent
        self._pages = queues.pages.reads
        self._writer = queues.writer
        self._passwords = passwords
        self._starting_coins = starting_coins

    async def register(self, username: str, password: str, **profile: str) -> int:
        if await self._urgent.query(lambda connection: usernames.is_taken(connection, username)):
            raise usernames.taken(username)
        password_hash = await self._passwords.hash(password)

        def create(work: UnitOfWork) -> int:
            if usernames.is_taken(work.connection, username):
                raise usernames.taken(username)
            return open_account(work, username, password_hash, self._starting_coins, **profile)

        return await self._writer.submit(Command(create))

    async def login(self, username: str, password: str) -> Login:
        found = await self._urgent.query(lambda connection: accounts.find(connection, username_key(username)))
        if not await self._passwords.matches(password, found.password_hash if found else None):
            raise wrong_password()

        def admit(work: UnitOfWork) -> Login:
            account = work.account(found.id)
            if account.password_hash != found.password_hash:
                raise wrong_password()
            if account.banned:
                raise credentials.banned(account.id)
            token, tokens = credentials.mint(account, work.time_of_day)
            work.amend(account.id, tokens=tokens, logged_in=True)
            return {"Id": account.id, "Token": token}

        return await self._writer.submit(Command(admit, (found.id,)))

    async def logout(self, token: Token) -> None:
        def revoke(work: UnitOfWork) -> None:
            tokens = work.account(token.owner).tokens
            work.amend(token.owner, tokens={digest: tokens[digest] for digest in tokens if digest != token.digest})

        await self._writer.submit(Command(revoke, (token.owner,)))

    def ticket(self, action: Action, token: Token) -> Awaitable[bytes]:
        return action.submit(
            self._writer, lambda work, _: encoding.answer({"Ticket": tickets.issue(token, work.time_of_day)})
        )

    async def change_password(self, action: Action, password: str, new_password: str) -> bytes:
        if action.key is not None:
            # The body is part of the request, but only a slow hash of it may be stored.
            both = f"{len(password)}:{password}{new_password}"
            action.request += await self._passwords.fingerprint(both, f"{action.player}:{action.key}")
        known = await self._reader.account(action.player)
        old_hash = known.password_hash if known else None
        new_hash = (
            await self._passwords.hash(new_password) if await self._passwords.matches(password, old_hash) else None
        )
        own = action.credential.digest if isinstance(action.credential, Token) else None

        def change(work: UnitOfWork, account: Account) -> bytes:
            # Refused only here, so that a keyed retry, whose old password no longer holds, gets its first answer.
            if new_hash is None or account.password_hash != old_hash:
                raise wrong_password()
            tokens = {digest: expiry for digest, expiry in account.tokens.items() if digest == own}
            work.amend(account.id, password_hash=new_hash, tokens=tokens)
            return player_answer(work, account.id)

        return await action.submit(self._writer, change)

    async def with_profile(self, account: Account) -> Player:
        row = await self._pages.query(lambda connection: accounts.profile(connection, account.id))
        return {**show_player(account), "Firstname": row.firstname, "Lastname": row.lastname, "Mail": row.mail}

    async def by_name(self, username: str) -> PublicPlayer:
        found = await self._pages.query(lambda connection: accounts.find(connection, username_key(username)))
        if found is None:
            raise unknown("player", username)
        return {"Id": found.id, "Username": found.username}
