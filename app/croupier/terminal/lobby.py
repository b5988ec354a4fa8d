"""Gets a player from a server's address to a seat."""

from rich.text import Text

from croupier.client.client import Client
from croupier.client.errors import Forbidden, NotFound, Refused, Unauthorized
from croupier.terminal import drawing
from croupier.terminal.screen import Screen, Unclear, explain, letters, printable, whole_number
from croupier.terminal.server_game import ServerGame
from croupier.wire.lobby import LobbyTable

_TABLES_LISTED = 15


def log_in(screen: Screen, client: Client) -> None:
    while client.session is None:
        username = screen.line("Username:").strip()
        try:
            if username and _is_known(client, username):
                client.login(username, screen.password("Password:"))
            elif username and screen.yes(f"There is no player called {username}. Register?"):
                _register(screen, client, username)
        except (Refused, Unauthorized) as refusal:
            screen.say(explain(refusal), "yellow")


def _is_known(client: Client, username: str) -> bool:
    try:
        client.find_player(username)
    except NotFound:
        return False
    return True


def _register(screen: Screen, client: Client, username: str) -> None:
    firstname, lastname, mail = (screen.line(field) for field in ("First name:", "Last name:", "E-mail address:"))
    while True:
        password = screen.password("Choose a password:")
        if password != screen.password("The password again:"):
            screen.say("The passwords differ.", "yellow")
            continue
        try:
            client.register(username, password, firstname=firstname, lastname=lastname, mail=mail)
        except Refused as refusal:
            if not str(refusal).startswith("Password"):
                raise
            screen.say(explain(refusal), "yellow")
        else:
            client.login(username, password)
            return


def take_seat(screen: Screen, client: Client, game: ServerGame) -> bool:
    """Whether the seat is at a new table."""
    game_client, player = game.client_for(client), client.me()
    if player["Balance"] == 0 and not player["Seats"]:
        _refill(screen, client)
    own = next((taken["TableId"] for taken in player["Seats"] if taken["Game"] == game.name), None)
    while True:
        table_id = _choose_table(screen, client.tables(game.name, limit=_TABLES_LISTED), own)
        try:
            if table_id is None:
                name = screen.line("Name of the new table:").strip() or "Terminal table"
                game_client.join(game_client.create_table(name)["Id"])
            else:
                game_client.join(table_id)
            return table_id is None
        except (Refused, NotFound) as refusal:
            screen.say(explain(refusal), "yellow")


def check_room_for_bots(game: str, bots: int | None, seats: int) -> None:
    if bots is not None and not 0 <= bots < seats:
        raise Refused(f"A {game} table has room for 0 to {seats - 1} bots.")


def add_bots(screen: Screen, client: Client, game: ServerGame, bots: int | None) -> None:
    if not game.has_bots:
        if bots:
            screen.line("This game has no bots. Press Enter to go on.")
        return
    game_client = game.client_for(client)
    view = game_client.refresh()
    free = view["Options"]["seats"] - len(view["Players"])
    if bots is None and free:
        bots = screen.number("How many bots?", 0, free, 0)
    try:
        for _ in range(min(bots or 0, free)):
            game_client.add_bot()
    except (Refused, Forbidden) as refusal:
        screen.line(f"{explain(refusal)}. Press Enter to go on.")


def _refill(screen: Screen, client: Client) -> None:
    try:
        screen.say(f"The house tops you up to {client.refill()['Balance']:,} coins.")
    except Refused as refusal:
        screen.say(explain(refusal), "yellow")


def _choose_table(screen: Screen, tables: list[LobbyTable], own: int | None) -> int | None:
    """None is a new table."""
    if tables:
        listing = drawing.rows("Table>", "Name", "Seated>")
        for table in tables:
            listing.add_row(str(table["Id"]), Text(printable(table["Name"])), f"{table['Seated']}/{table['Seats']}")
        screen.show(drawing.felt("Lobby", "", listing))
    elif own is None:
        screen.say("No table is open yet.")
        return None

    def understand(answer: str) -> int | None:
        if letters(answer) in ("n", "new"):
            return None
        table_id = whole_number(answer) if answer.strip() else own
        if table_id is None:
            raise Unclear("Please enter a table's number, or new.")
        return table_id

    back = "" if own is None else f"; Enter for your seat at table {own}"
    return screen.ask(f"Which table? (its number, or new{back})", understand)
