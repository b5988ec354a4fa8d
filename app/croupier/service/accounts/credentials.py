"""Who may act as a player."""

import hashlib
import secrets

from msgspec import Struct

from croupier.service.errors import Forbidden, Unauthenticated, unknown
from croupier.storage.accounts import NO_PASSWORD, Account

TOKEN_LIFE = 30 * 24 * 60 * 60 * 1000
MAX_TOKENS = 100

_ADVICE = (
    "Log in with POST /v1/login and send the header 'Authorization: Bearer <Token>', "
    "or start the server with --auth open on a trusted network"
)


def _hash(token: bytes) -> str:
    return hashlib.sha256(token).hexdigest()


def token_for(player: int, secret: bytes) -> str:
    return f"{player}.{secret[:24].hex()}"


def mint(account: Account, now: int) -> tuple[str, dict[str, int]]:
    """A new token, and the account's tokens with it."""
    token = token_for(account.id, secrets.token_bytes(24))
    return token, with_token(account, token, now)


def with_token(account: Account, token: str, now: int) -> dict[str, int]:
    """Expired tokens go, and then the oldest."""
    live = sorted((expiry, digest) for digest, expiry in account.tokens.items() if expiry > now)[1 - MAX_TOKENS :]
    return {digest: expiry for expiry, digest in live} | {_hash(token.encode()): now + TOKEN_LIFE}


def bad_token() -> Unauthenticated:
    return Unauthenticated("bad_token", f"The token is malformed, unknown, expired or revoked. {_ADVICE}")


def banned(player: int) -> Forbidden:
    return Forbidden("banned", f"Player {player} has been banned from this server")


def login_required(reason: str) -> Unauthenticated:
    return Unauthenticated("login_required", f"A token is needed because {reason}. {_ADVICE}")


class Token(Struct, frozen=True, gc=False):
    """A token names its owner, so one account's row is all that it takes to check it."""

    owner: int
    digest: str

    @classmethod
    def parse(cls, token: bytes) -> "Token":
        owner = token.partition(b".")[0]
        if not owner.isdigit() or len(owner) > 18:
            raise bad_token()
        return cls(int(owner), _hash(token))

    def admit(self, _player: int, account: Account | None, now: int) -> Account:
        if account is None or account.tokens.get(self.digest, 0) <= now:
            raise bad_token()
        return account


class BareId(Struct, frozen=True, gc=False):
    """No token, on a request where the auth mode lets an id be enough."""

    despite_login: bool

    def admit(self, player: int, account: Account | None, _now: int) -> Account:
        if account is None:
            raise unknown("player", player)
        if account.is_bot:
            raise Forbidden("forbidden", f"Player {player} is a house bot, and no request may act as one")
        if account.password_hash == NO_PASSWORD:
            raise login_required("this account has no password, and so is never taken on trust")
        if account.logged_in and not self.despite_login:
            raise login_required("this account has logged in before")
        if account.banned:
            raise banned(player)
        return account


Credential = Token | BareId
