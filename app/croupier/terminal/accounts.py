"""Logs a player in, or registers them."""

from functools import partial

from croupier.client.client import Client
from croupier.client.errors import NameTaken, NotFound, Refused, Unauthorized
from croupier.terminal.screen import Back, Screen, explain, letters

# By the word with which the server begins a refusal of each.
_LABELS = {
    "Username": "Username",
    "Firstname": "First name",
    "Lastname": "Last name",
    "Mail": "E-mail address",
    "Password": "Password",
}


def log_in(screen: Screen, client: Client) -> None:
    while client.session is None:
        username = screen.line("Username:").strip()
        try:
            with screen.backable():
                # These words may be somebody's name, so the server is asked first.
                if username and _is_known(client, username):
                    client.login(username, _filled(screen.password("Password:")))
                elif letters(username) in ("", "?", "help", "back"):
                    screen.say("Type your username, or a new one to register. Press Ctrl-C to leave.")
                elif screen.yes(f"There is no player called {username}. Register?"):
                    _register(screen, client, username)
        except (Refused, Unauthorized) as refusal:
            screen.say(explain(refusal), "yellow")


def _is_known(client: Client, username: str) -> bool:
    try:
        client.find_player(username)
    except NotFound:
        return False
    return True


def _filled(answer: str) -> str:
    """Any word may be a name or a password, so here Enter alone goes back."""
    if not answer.strip():
        raise Back
    return answer


def _register(screen: Screen, client: Client, username: str) -> None:
    given = {"Username": username}

    def ask(field: str) -> None:
        given[field] = _new_password(screen) if field == "Password" else _text(screen, _LABELS[field])

    screen.say("Press Enter alone to go back a question.", "dim")
    screen.in_turn(*(partial(ask, field) for field in _LABELS if field not in given))
    while True:
        try:
            client.register(
                given["Username"],
                given["Password"],
                firstname=given["Firstname"],
                lastname=given["Lastname"],
                mail=given["Mail"],
            )
        except Refused as refusal:
            field = "Username" if isinstance(refusal, NameTaken) else str(refusal).partition(" ")[0]
            if field not in _LABELS:
                raise
            sentence = explain(refusal)
            screen.say(sentence.replace(field, _LABELS[field], 1), "yellow")
            ask(field)
        else:
            client.login(given["Username"], given["Password"])
            return


def _text(screen: Screen, label: str) -> str:
    while letters(answer := _filled(screen.line(f"{label}:"))) in ("?", "help") and label != "Username":
        screen.say("Other players see only your username. Type the answer, or press Enter alone to go back.")
    return answer


def _new_password(screen: Screen) -> str:
    while (password := _filled(screen.password("Choose a password:"))) != screen.password("The password again:"):
        screen.say("The passwords differ.", "yellow")
    return password
