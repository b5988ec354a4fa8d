"""The entry to `croupier play`."""

import io
import signal
import sys
from typing import NoReturn, cast

from croupier.client.errors import CroupierError
from croupier.client.transport import server_url
from croupier.terminal import live_table
from croupier.terminal.games.blackjack import local_game as blackjack
from croupier.terminal.games.craps import local_game as craps
from croupier.terminal.games.poker import local_game as poker
from croupier.terminal.local_server import local_server
from croupier.terminal.screen import Screen, printable
from croupier.wire.common import GameName

_GAMES = {
    "blackjack": (blackjack.play, blackjack.SEATS),
    "craps": (craps.play, craps.SEATS),
    "poker": (poker.play, poker.SEATS),
}


def play(game: str, url: str | None, bots: int | None) -> None:
    """Plays at the server at `url`, else at a throwaway one. Ctrl-C and the end of input are ways to leave."""
    if game not in _GAMES:
        _fail(f"There is no game called {game}; choose from {', '.join(_GAMES)}.")
    play_locally, seats = _GAMES[game]
    if bots is not None and not 0 <= bots < seats:
        _fail(f"A {game} table has room for 0 to {seats - 1} bots.")
    try:
        url = str(server_url(url)) if url else None
    except ValueError as error:
        _fail(str(error))

    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # Being told to stop is one more way to leave: the seat is given up and the screen put back.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    screen = Screen()
    try:
        if url:
            live_table.play_at(screen, url, cast(GameName, game), bots)
        else:
            with local_server() as server:
                play_locally(screen, server, bots)
    except (KeyboardInterrupt, EOFError):
        screen.say()
    except CroupierError as error:
        _fail(str(error))
    screen.say("Goodbye!")


def _fail(sentence: str) -> NoReturn:
    raise SystemExit(printable(sentence))
