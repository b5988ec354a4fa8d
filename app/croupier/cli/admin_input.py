"""What `croupier admin` reads from its user: players, amounts, passwords and consent."""

import re
import sys
from contextlib import suppress
from getpass import getpass

from croupier.cli.output import fail, say
from croupier.client.admin import AdminClient
from croupier.client.errors import NotFound, Refused
from croupier.wire.admin import ManagedPlayer

_ID = re.compile("0*[1-9][0-9]{0,14}")
_AMOUNT = re.compile(r"[+-]?([0-9]{1,30}|[0-9]{1,3}([,_ ][0-9]{3}){1,9})")


def named(player: ManagedPlayer) -> str:
    return f"{player['Username']} (player {player['Id']})"


def find_player(client: AdminClient, typed: str) -> ManagedPlayer:
    """Digits may be an id or a username. Where they are both, `id:` or `name:` must say which."""
    kind, _, rest = typed.strip().partition(":")
    kind, text = (kind.lower(), rest.strip()) if rest and kind.lower() in ("id", "name") else ("", typed.strip())
    if not text:
        fail("name a player by id or by username", 2)
    found = [] if kind == "id" else client.players(username=text)
    if kind != "name" and _ID.fullmatch(text):
        try:
            found.append(client.player(int(text)))
        except (NotFound, Refused) as error:
            if not found and error.code != "unknown_player":
                raise
    if not found:
        fail(f"there is no player {text}; search with croupier admin players TEXT")
    if found[0]["Id"] != found[-1]["Id"]:
        fail(f"{text} may be {named(found[0])} or {named(found[-1])}; write name:{text} or id:{text}", 2)
    return found[0]


def find_id(client: AdminClient, typed: str) -> int:
    """For a host's power, which can be used on a house bot too."""
    try:
        return find_player(client, typed)["Id"]
    except Refused as error:
        if error.code != "is_a_bot":
            raise
        return int(typed.rpartition(":")[2])


def read_amount(typed: str) -> int:
    text = typed.strip().replace("\N{MINUS SIGN}", "-")
    if not _AMOUNT.fullmatch(text):
        fail(f"the amount must be a whole number, such as 500 or -500, and not {typed}", 2)
    return int(re.sub("[,_ ]", "", text))


def read_password() -> str:
    """Never from an argument, which other users and the shell's history would see."""
    password = ""
    if sys.stdin.isatty():
        with suppress(EOFError):
            typed = getpass("New password: ")
            if typed and getpass("Once more: ") != typed:
                fail("the two passwords differ; nothing was changed")
            password = typed
    else:
        password = sys.stdin.readline().rstrip("\r\n").removeprefix("\ufeff")
    if not password:
        fail("no password was given; type it when asked, or pipe it in as one line", 2)
    return password


def confirm(question: str) -> None:
    if not sys.stdin.isatty():
        fail("this cannot be undone, and there is no terminal to ask at; add --yes", 2)
    say(f"{question} This cannot be undone. Type yes to go on.", err=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        fail("nothing was changed")
