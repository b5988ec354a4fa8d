"""The entry to `croupier play`."""

import io
import re
import signal
import sys
from collections.abc import Mapping
from typing import NoReturn

from croupier.client.errors import CroupierError, Refused
from croupier.client.transport import server_url
from croupier.terminal import lobby, plain_local_game, remote_game
from croupier.terminal.games import parts_for
from croupier.terminal.local_server import local_server
from croupier.terminal.screen import Screen, explain, printable
from croupier.terminal.server_game import ServerGame

# The link that the browser's Invite button copies.
_INVITATION = re.compile(r"#/(?P<kind>tables|tournaments)/(?P<id>[1-9][0-9]{0,14})(?:\S*[?&]code=(?P<code>\w+))?")


def play(
    game: str,
    url: str | None,
    bots: int | None,
    table: int | None = None,
    code: str | None = None,
    options: Mapping[str, str] = {},
    tournament: int | None = None,
) -> None:
    """Plays at the server at `url`, else at a throwaway one. Ctrl-C and the end of input are ways to leave."""
    parts = parts_for(game)
    if url and table is None and tournament is None and (link := _INVITATION.search(url)):
        table, tournament = (int(link["id"]), None) if link["kind"] == "tables" else (None, int(link["id"]))
        code = code or link["code"]
    if table is not None and not url:
        _fail("--table needs --url, the address of the table's server.")
    if code is not None and table is None and tournament is None:
        _fail("--code needs --table or --tournament, the number of what it opens.")
    if tournament is not None:
        if not parts.tournament_tellers:
            _fail(f"There are no tournaments in {game}.")
        if not url:
            _fail("--tournament needs --url, the address of the tournament's server.")
        if table is not None or options or bots:
            _fail("A tournament has its own tables, so it cannot go with --table, --option or --bots.")
    if options and table is not None:
        _fail("--option is for a new table, so it cannot go with --table or an invitation.")
    try:
        if parts.local_game:
            lobby.check_room_for_bots(game, bots, parts.local_game.seats)
        url = str(server_url(url)) if url else None
    except (Refused, ValueError) as error:
        _fail(str(error))

    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # Being told to stop is one more way to leave: the seat is given up and the screen put back.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    screen = Screen()
    screen.say("Type help at any question, back to take back an answer, or quit to leave.", "dim")
    try:
        if url:
            remote_game.play(screen, url, game, parts, bots, table, code, options, tournament)
        else:
            with local_server() as server:
                # Only options make the first question wait for the server.
                if options:
                    server.options = ServerGame.find(server.client(), game).read_options(options)
                if parts.local_game:
                    parts.local_game.play(screen, server, bots)
                else:
                    plain_local_game.play(screen, server, game, parts, bots)
    except (KeyboardInterrupt, EOFError):
        screen.say()
    except CroupierError as error:
        # The server's own sentence is about headers.
        _fail("Your login has ended." if error.code == "bad_token" else explain(error))
    screen.say("Goodbye!")


def _fail(sentence: str) -> NoReturn:
    raise SystemExit(printable(sentence))
