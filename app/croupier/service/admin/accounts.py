"""The admin's changes to an account. Each is logged in the transaction that makes it."""

import hmac
import secrets
from collections.abc import Awaitable, Callable, Collection

import msgspec

from croupier.registry import installed_games
from croupier.rules.frozen import MAX_COINS
from croupier.rules.refusal import Refusal
from croupier.service import encoding
from croupier.service.accounts import credentials, usernames
from croupier.service.accounts.actions import Action, AdminAction
from croupier.service.accounts.passwords import Passwords
from croupier.service.accounts.players import open_account, wrong_password
from croupier.service.admin.directory import managed_answer, person
from croupier.service.admin.removal import revoke_tokens, unseat_everywhere, withdraw_everywhere
from croupier.service.admin.rewriting import Rewriter
from croupier.service.admin.steps import already_begun, unless_held
from croupier.service.live.watchers import EVERY_TABLE, Watchers
from croupier.service.transactions.queues import Queues
from croupier.service.transactions.unit_of_work import UnitOfWork
from croupier.settings import Settings
from croupier.storage import accounts, admin_log, directory, renaming
from croupier.storage.accounts import NO_PASSWORD, Account
from croupier.wire.accounts import Login

_NO_PROFILE = {"firstname": "", "lastname": "", "mail": ""}


class Accounts:
    def __init__(
        self, settings: Settings, queues: Queues, passwords: Passwords, watchers: Watchers, rewriter: Rewriter
    ) -> None:
        self._settings = settings
        self._queues = queues
        self._reader = queues.reader
        self._writer = queues.writer
        self._passwords = passwords
        self._watchers = watchers
        self._rewriter = rewriter

    async def create(self, action: AdminAction, username: str, external_id: str | None, password: str | None) -> bytes:
        action.request += repr((username, external_id))
        password_hash = NO_PASSWORD if password is None else await self._hash(action, password)

        def perform(work: UnitOfWork) -> bytes:
            connection = work.connection
            # Asked first: if another server has just made this same account, the next query then finds it.
            is_taken = usernames.is_taken(connection, username)
            if external_id is not None and (known := directory.with_external_id(connection, external_id)):
                return managed_answer(connection, work.accounts.get(known) or accounts.load(connection, [known])[0])
            if is_taken:
                raise usernames.taken(username)
            coins = self._settings.starting_coins
            player = open_account(work, username, password_hash, coins, external_id=external_id, **_NO_PROFILE)
            admin_log.append(connection, work.time_of_day, "create", player=player)
            return managed_answer(connection, work.accounts[player])

        return await action.submit(self._writer, unless_held(perform))

    async def token(self, action: AdminAction, player: int) -> Login:
        """The answer that is stored for a retry is a salt, which gives the token only with the admin key."""
        key = self._settings.admin_key.get_secret_value() if self._settings.admin_key else ""

        def from_salt(salt: str) -> str:
            return credentials.token_for(player, hmac.digest(key.encode(), salt.encode(), "sha256"))

        def perform(work: UnitOfWork) -> bytes:
            account, salt = _not_erased(work, player), secrets.token_hex(32)
            if account.banned:
                raise credentials.banned(player)
            work.amend(
                player, tokens=credentials.with_token(account, from_salt(salt), work.time_of_day), logged_in=True
            )
            admin_log.append(work.connection, work.time_of_day, "token", player=player)
            return msgspec.json.encode(salt)

        stored = await action.submit(self._writer, perform, (player,))
        return {"Id": player, "Token": from_salt(msgspec.json.decode(stored, type=str))}

    def coins(self, action: AdminAction, player: int, amount: int, note: str | None) -> Awaitable[bytes]:
        action.request += repr((amount, note))

        def grant(work: UnitOfWork) -> None:
            balance = _not_erased(work, player).balance
            if balance + amount < 0:
                raise Refusal("insufficient_balance", f"Player {player} has a balance of only {balance} coins")
            if amount > 0 and balance + amount > MAX_COINS:
                raise Refusal("too_many_coins", f"That would take a balance of {balance} past {MAX_COINS} coins")
            work.grant(player, amount, "Admin")

        return self._change(action, player, "coins", grant, amount=amount, note=note)

    async def password(self, action: AdminAction, player: int, password: str) -> bytes:
        password_hash = await self._hash(action, password)

        def reset(work: UnitOfWork) -> None:
            _not_erased(work, player)
            # Whoever has been using the bare id is shut out too.
            work.amend(player, password_hash=password_hash, logged_in=True)
            revoke_tokens(work, player)

        return await self._then_wake(self._change(action, player, "password", reset))

    async def ban(self, action: AdminAction, player: int) -> bytes:
        def ban(work: UnitOfWork) -> None:
            _set_banned(work, player, banned=True)
            revoke_tokens(work, player)
            unseat_everywhere(work, player)

        answer = await self._then_wake(self._change(action, player, "ban", ban, installed_games()))
        await withdraw_everywhere(self._queues, player)
        return answer

    def unban(self, action: AdminAction, player: int) -> Awaitable[bytes]:
        return self._change(action, player, "unban", lambda work: _set_banned(work, player, banned=False))

    async def rename(self, action: AdminAction, player: int, username: str) -> bytes:
        action.request += username

        def rename(work: UnitOfWork) -> None:
            old_name = _not_erased(work, player).username
            if username != old_name:
                if usernames.is_taken(work.connection, username, but_by=player):
                    raise usernames.taken(username)
                renaming.begin(work.connection, player, old_name, **usernames.columns(username))
                work.amend(player, username=username)

        answer = await self._change(action, player, "rename", rename)
        with already_begun("The account has its new name"):
            await self._rewriter.finish(player)
        return answer

    async def erase(self, action: AdminAction, player: int) -> bytes:
        answer = await self._change(action, player, "erase", lambda work: _erase(work, player), installed_games())
        await self.finish_erasing(player)
        return answer

    async def erase_own(self, action: Action, password: str) -> None:
        """`finish_erasing` comes next."""
        known = await self._reader.account(action.player)
        password_hash = known.password_hash if known else None
        is_right = await self._passwords.matches(password, password_hash)

        def erase(work: UnitOfWork) -> bytes:
            if not is_right or work.accounts[action.player].password_hash != password_hash:
                raise wrong_password()
            _erase(work, action.player)
            return encoding.answer(None)

        await action.submit(self._writer, lambda work, _: unless_held(erase)(work), installed_games())

    async def finish_erasing(self, player: int) -> None:
        self._watchers.wake(EVERY_TABLE)
        await withdraw_everywhere(self._queues, player)
        with already_begun("The account is erased"):
            await self._rewriter.finish(player)

    async def _hash(self, action: AdminAction, password: str) -> str:
        if action.key is not None:
            # The body is part of the request, but only a slow hash of it may be stored.
            action.request += await self._passwords.fingerprint(password, f"admin:{action.key}")
        return await self._passwords.hash(password)

    async def _then_wake(self, change: Awaitable[bytes]) -> bytes:
        answer = await change
        self._watchers.wake(EVERY_TABLE)
        return answer

    def _change(
        self,
        action: AdminAction,
        player: int,
        name: str,
        change: Callable[[UnitOfWork], None],
        games: Collection[str] = (),
        amount: int | None = None,
        note: str | None = None,
    ) -> Awaitable[bytes]:
        def perform(work: UnitOfWork) -> bytes:
            change(work)
            admin_log.append(work.connection, work.time_of_day, name, player=player, amount=amount, note=note)
            return managed_answer(work.connection, work.accounts[player])

        return action.submit(self._writer, unless_held(perform), (player,), games)


def _not_erased(work: UnitOfWork, player: int) -> Account:
    account = person(work.account(player))
    if account.erased:
        raise Refusal("erased", f"Player {player} has been erased, which cannot be undone")
    return account


def _set_banned(work: UnitOfWork, player: int, *, banned: bool) -> None:
    _not_erased(work, player)
    directory.change(work.connection, player, banned=banned)
    work.amend(player, banned=banned)


def _erase(work: UnitOfWork, player: int) -> None:
    account = person(work.account(player))
    if not account.erased:
        username = usernames.of_erased(player)
        columns = dict.fromkeys(("username_key", "username_skeleton", "external_id")) | _NO_PROFILE
        renaming.begin(work.connection, player, account.username, username=username, erased=True, **columns)
        work.amend(player, username=username, erased=True, password_hash=NO_PASSWORD)
        revoke_tokens(work, player)
    unseat_everywhere(work, player)
