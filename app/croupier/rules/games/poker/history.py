"""A finished hand as one caller may see it."""

from datetime import datetime

from croupier.rules.frozen import PlayerId
from croupier.rules.games.poker import proof, shown
from croupier.rules.games.poker.options import PokerOptions
from croupier.rules.games.poker.state import Hand
from croupier.rules.options import with_changes
from croupier.rules.views import base_player, timestamp
from croupier.wire.common import BaseRound
from croupier.wire.poker import PokerRound, PokerRoundPlayer


def round_view(base: BaseRound, options: PokerOptions, hand: Hand, viewer: PlayerId | None) -> PokerRound:
    if hand.tournament:
        options = with_changes(options, hand.tournament.option_changes)
    players = [_player(hand, index, viewer) for index in range(len(hand.entrants))]
    board = shown.cards(hand.board)
    places = [] if hand.scripted else list(proof.places_shown(players, board, hand.kind))
    view: PokerRound = {
        **base,  # type: ignore[typeddict-item]
        "DealtAt": _dealt_at(base, hand),
        "Game": "poker",
        "Options": options.shown,
        "HoleCards": hand.kind.hole_cards,
        "Button": hand.positions.button,
        "SmallBlindSeat": hand.small_blind_seat(options),
        "BigBlindSeat": hand.positions.big_blind,
        "Players": players,
        "Board": board,
        "Pots": [shown.pot(pot) for pot in hand.pots],
        "Moves": [shown.move(play) for play in hand.log],
        "Scripted": hand.scripted,
        "Proof": proof.prove(hand.chance, places, hand.kind),
    }
    if hand.dealt_at is None:
        del view["DealtAt"]
    if hand.tournament:
        view["TournamentId"] = hand.tournament.id
    return view


def _dealt_at(base: BaseRound, hand: Hand) -> str:
    """The rules keep casino time, so the time of day is counted back from the end."""
    return timestamp(round(datetime.fromisoformat(base["At"]).timestamp() * 1000) - hand.lasted)


def _player(hand: Hand, index: int, viewer: PlayerId | None) -> PokerRoundPlayer:
    entrant = hand.entrants[index]
    return {
        **base_player(entrant.seat),
        "StartingStack": entrant.brought,
        "Bet": entrant.put_in,
        "Returned": entrant.returned,
        "WinMoney": entrant.win,
        "Folded": entrant.folded,
        **shown.seen(hand, index, viewer, hand.showdown),
    }
