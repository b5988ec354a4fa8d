"""One person at the throwaway server, for a game that has no questions of its own."""

from contextlib import suppress

from croupier.client.errors import NoSeat
from croupier.terminal import lobby
from croupier.terminal.game_parts import GameParts
from croupier.terminal.live_table import LiveTable
from croupier.terminal.local_server import WALLET, LocalServer, show_wallets
from croupier.terminal.people import ask_name
from croupier.terminal.screen import Screen
from croupier.terminal.server_game import ServerGame


def play(screen: Screen, server: LocalServer, name: str, parts: GameParts, bots: int | None) -> None:
    screen.say(f"Welcome to {name}! You start with {WALLET} coins.", "bold")
    [person] = server.add_people([ask_name(screen)])
    game = ServerGame.find(person.client, name)
    game_client = game.client_for(person.client)
    lobby.open_table(screen, game_client, "Home game", {"turnSeconds": 0, **server.options})
    lobby.check_room_for_bots(name, bots, game_client.refresh()["Options"]["seats"])
    lobby.add_bots(screen, person.client, game, bots)
    LiveTable(screen, person.client, game, parts, game_client.refresh()).play(server.connect)
    with suppress(NoSeat):
        game_client.leave()
    show_wallets(screen, [person])
