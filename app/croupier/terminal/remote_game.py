"""Any game at a real server, from logging in to leaving."""

from collections.abc import Mapping
from contextlib import ExitStack

from croupier.client.client import Client
from croupier.client.errors import NoSeat
from croupier.client.plugin_games import GameClient
from croupier.terminal import accounts, lobby, tournament
from croupier.terminal.game_parts import GameParts
from croupier.terminal.live_table import LiveTable
from croupier.terminal.screen import Screen
from croupier.terminal.server_game import ServerGame


def play(
    screen: Screen,
    url: str,
    name: str,
    parts: GameParts,
    bots: int | None,
    table: int | None,
    code: str | None,
    typed: Mapping[str, str],
    tournament_id: int | None,
) -> None:
    with Client(url, retries=2) as client:
        # Before any question, so that a wrong address is the first thing said.
        game = ServerGame.find(client, name)
        options = game.read_options(typed)
        screen.say(f"Welcome to {name} at {client.url}.", "bold")
        accounts.log_in(screen, client)
        with ExitStack() as cleanup:
            cleanup.callback(client.logout)
            game_client = game.client_for(client)
            if tournament_id is None:
                created = lobby.take_seat(screen, client, game, parts, table, code, options)
                view = game_client.refresh()
            elif first := tournament.take_seat(screen, client, tournament_id, code):
                created, view = False, first
            else:
                return
            if "TournamentId" in view:
                cleanup.callback(tournament.leave, screen, client, view["TournamentId"])
            else:
                cleanup.callback(_leave, screen, game_client.at(view["Table"]["Id"]))
                if created or bots:
                    lobby.add_bots(screen, client, game, bots)
                    view = game_client.refresh()
            live_table = LiveTable(screen, client, game, parts, view)
            live_table.play(lambda session: Client(url, session=session, retries=0))


def _leave(screen: Screen, game_client: GameClient) -> None:
    try:
        screen.say(f"You have left the table with a balance of {game_client.leave()['Balance']:,}.")
    except NoSeat:
        screen.say("You no longer have a seat at the table.")
