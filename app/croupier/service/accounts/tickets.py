"""Tickets, which stand in for a token in a stream's URL. They are signed with its hash, so none is stored."""

import hmac
import re

from msgspec import Struct

from croupier.service.accounts.credentials import Token
from croupier.service.errors import Unauthenticated
from croupier.storage.accounts import Account

TICKET_LIFE = 12 * 60 * 60 * 1000
_FORM = re.compile(r"([0-9]{1,18})\.([0-9]{1,18})\.([0-9a-f]{8})([0-9a-f]{48})")


def _signature(digest: str, expiry: int) -> str:
    return hmac.digest(digest.encode(), b"ticket %d" % expiry, "sha256").hex()[:48]


def _bad_ticket() -> Unauthenticated:
    return Unauthenticated(
        "bad_token", "The ticket is malformed or expired, or its token has ended. Get another with POST /v1/ticket"
    )


def issue(token: Token, now: int) -> str:
    expiry = now + TICKET_LIFE
    return f"{token.owner}.{expiry}.{token.digest[:8]}{_signature(token.digest, expiry)}"


class Ticket(Struct, frozen=True, gc=False):
    owner: int
    expiry: int
    digest_start: str
    signature: str

    @classmethod
    def parse(cls, ticket: str) -> "Ticket":
        if not (parts := _FORM.fullmatch(ticket.strip())):
            raise _bad_ticket()
        return cls(int(parts[1]), int(parts[2]), parts[3], parts[4])

    def admit(self, _player: int, account: Account | None, now: int) -> Account:
        if account is not None and now < self.expiry:
            for digest, expiry in account.tokens.items():
                is_its_token = digest.startswith(self.digest_start) and now < expiry
                if is_its_token and hmac.compare_digest(self.signature, _signature(digest, self.expiry)):
                    return account
        raise _bad_ticket()
