"""Gets a player into a tournament, and says how it has ended for them."""

from contextlib import suppress
from typing import cast

from croupier.client.client import Client
from croupier.client.errors import NoSeat, Refused
from croupier.client.plugin_games import GameView
from croupier.client.tournament_entry import entrant_in
from croupier.terminal.screen import Screen, printable


def take_seat(screen: Screen, client: Client, tournament_id: int, code: str | None) -> GameView | None:
    """Enters or comes back, and waits for the start. None if there is no seat to take."""
    tournament, seat = client.tournament(tournament_id, code=code), client.poker.in_tournament(tournament_id)
    if not entrant_in(tournament, client.player_id):
        question = f"Enter {printable(tournament['Name'])}, with a buy-in of {tournament['Options']['buyIn']:,}?"
        if tournament["Status"] == "Open" and not screen.yes(question):
            return None
        tournament = client.poker.enter(tournament_id, code=code)
    try:
        if tournament["Status"] == "Open":
            screen.say("Waiting for the start. Ctrl-C withdraws you.")
        next(iter(seat.changes()), None)
    except KeyboardInterrupt:
        with suppress(Refused):
            client.poker.withdraw(tournament_id)
            screen.say("You have withdrawn, and have your buy-in back.")
        raise
    with suppress(NoSeat):
        if (view := seat.sit_in())["You"]:
            return cast(GameView, view)
    screen.say(outcome(client, tournament_id), "yellow")
    return None


def outcome(client: Client, tournament_id: int) -> str:
    """For a player who has no seat in it any more."""
    tournament = client.tournament(tournament_id)
    if not (entrant := entrant_in(tournament, client.player_id)):
        return "You are not in the tournament."
    if entrant["Place"] is None:
        return "The tournament is cancelled."
    prize = f"a prize of {entrant['Prize']:,}" if entrant["Prize"] else "no prize"
    return f"You finish in place {entrant['Place']:,} of {tournament['Entered']:,}, with {prize}."


def leave(screen: Screen, client: Client, tournament_id: int) -> None:
    with suppress(NoSeat):
        client.poker.in_tournament(tournament_id).leave()
        screen.say(f"You keep your seat, and are blinded away until you come back with --tournament {tournament_id}.")
