"""What every step of every game must keep. A game that breaks one fails that request, and nothing is stored."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import msgspec

from croupier.rules.events import Event
from croupier.rules.frozen import PlayerId
from croupier.rules.game import AnyGame, AnyTable, Outcome, Round

_COMMON_EVENT_KEYS = frozenset(("Seq", "Type", "At", "RoundId", "PlayerId"))


class BrokenGame(Exception):
    """A fault in a game's own code. The text is for its author."""

    def __init__(self, game: AnyGame, fault: str) -> None:
        super().__init__(f"{game.name} {fault}")


def check_coins(game: AnyGame, before: AnyTable, outcome: Outcome[Any], balances: Mapping[PlayerId, int]) -> None:
    """`balances` are those from before the step."""
    to_table = 0
    left: dict[PlayerId, int] = {}
    for transfer in outcome.transfers:
        player = transfer.player
        if player not in balances or type(transfer.to_player) is not int or type(transfer.from_house) is not int:
            raise BrokenGame(game, "made a transfer that is not of whole coins, or not for a player at the table")
        if transfer.to_player > 0 if transfer.reason in ("Bet", "BuyIn") else transfer.to_player < 0:
            raise BrokenGame(game, "staked or paid a negative amount")
        to_table += transfer.to_table
        left[player] = left.get(player, balances[player]) + transfer.to_player
    if left and min(left.values()) < 0:
        raise BrokenGame(game, "staked more than a player's balance")
    if (gained := game.coins(outcome.state) - game.coins(before.state)) != to_table:
        raise BrokenGame(game, f"changed the coins in its state by {gained}, but transferred {to_table} to the table")


def check_types(game: AnyGame, outcome: Outcome[Any]) -> None:
    """What does not fit its type would be stored, and could never be read back."""
    finished: Any = Round
    try:
        msgspec.json.decode(msgspec.json.encode(outcome.state), type=game.state_type)
        for each in (outcome.finished, outcome.amended):
            msgspec.json.decode(msgspec.json.encode(each), type=finished[game.record_type] | None)
    except msgspec.ValidationError as error:
        raise BrokenGame(game, f"made a state or a round that does not fit its type: {error}") from None


def check_events(game: AnyGame, outcome: Outcome[Any]) -> None:
    if not all(isinstance(event, Event) for event in outcome.events):
        raise BrokenGame(game, "put something into `events` that is not an Event")
    try:
        msgspec.json.decode(msgspec.json.encode(outcome.events), type=list[Event])
    except (msgspec.ValidationError, TypeError) as error:
        raise BrokenGame(game, f"made an event that cannot be stored: {error}") from None
    paid: Counter[PlayerId | None] = Counter()
    for event in outcome.events:
        if taken := _COMMON_EVENT_KEYS.intersection({*event.keys, *(event.own_keys or ())}):
            raise BrokenGame(game, f"gave an event the key {min(taken)}, which the table sets")
        if event.type == "Payout":
            if type(event.keys.get("WinMoney")) is not int:
                raise BrokenGame(game, "made a Payout event whose WinMoney is not a whole number")
            paid[event.player] += event.keys["WinMoney"]
    won = Counter({result.seat.player: result.win for result in outcome.finished.results} if outcome.finished else {})
    if paid and paid != won:
        raise BrokenGame(game, "made Payout events that do not sum to the results of the round that the step finished")


def check_amended(game: AnyGame, before: AnyTable, amended: Round[Any]) -> None:
    if amended.id != before.round_id or game.mid_round(before.state):
        raise BrokenGame(game, "amended a round other than the one that its table has just finished")
    wins = {result.seat.player: result.win for result in amended.results}
    if any(wins.get(player) != win for player, round_id, win in before.last_results if round_id == amended.id):
        raise BrokenGame(game, "amended a round's results, which have been paid")


def check_round(game: AnyGame, after: AnyTable, outcome: Outcome[Any]) -> None:
    assert outcome.finished
    if outcome.finished.id != after.round_id:
        raise BrokenGame(game, "finished a round that it had not started; set `started` when it takes `coming_round`")
    if after.chance.secret.encode() in msgspec.json.encode(outcome.finished.record):
        raise BrokenGame(game, "recorded a secret that is still to be used; set `drew` when it takes `chance`")
