"""Which usernames are free."""

import re

from sqlalchemy import Connection

from croupier.rules.refusal import Refusal
from croupier.storage import accounts
from croupier.storage.usernames import skeleton, username_key

_ERASED = "Deleted player"
_LOOKS_ERASED = re.compile(f"{skeleton(_ERASED).replace(' ', '')}[0-9{skeleton('0123456789')}]+")


def of_erased(player: int) -> str:
    return f"{_ERASED} {player}"


def columns(username: str) -> dict[str, str]:
    return {"username": username, "username_key": username_key(username), "username_skeleton": skeleton(username)}


def is_taken(connection: Connection, username: str, but_by: int = 0) -> bool:
    key = username_key(username)
    # In lowercase too, since a capital I has the skeleton of an l.
    looks = (skeleton(username), skeleton(key))
    if any(_LOOKS_ERASED.fullmatch(each.replace(" ", "")) for each in looks):
        return True
    return accounts.is_taken(connection, key, looks, but_by)


def taken(username: str) -> Refusal:
    return Refusal("name_taken", f"The username {username} is already taken, or looks like one that is")
