"""A finished round as the public sees it. Blackjack has no hidden card once the dealer has shown."""

from croupier.rules.fairness import Chance, seed_proof
from croupier.rules.games.blackjack.legality import CARDS_DRAWN, price
from croupier.rules.games.blackjack.options import BlackjackOptions
from croupier.rules.games.blackjack.state import Record, Spot, Step
from croupier.rules.games.blackjack.view import show_cards, show_dealer, show_hand
from croupier.wire.blackjack import BlackjackMove, BlackjackRound, BlackjackRoundPlayer
from croupier.wire.common import BaseRound


def round_view(base: BaseRound, options: BlackjackOptions, record: Record, shoe: Chance | None) -> BlackjackRound:
    chance = record.chance
    proof = seed_proof(chance, shoe) if isinstance(chance, str) else seed_proof(chance.commitment, chance)
    proof["Position"] = record.position
    return {
        **base,
        "Game": "blackjack",
        "Options": options.shown,
        "Cards": show_cards(record.cards),
        "Moves": show_moves(record),
        "Dealer": show_dealer(record.showdown.dealer),
        "Players": [show_spot(spot) for spot in record.showdown.spots],
        "Scripted": record.scripted,
        "Proof": proof,
    }


def show_moves(record: Record) -> list[BlackjackMove]:
    bets = {spot.player: spot.bet for spot in record.showdown.spots}
    undrawn = show_cards(record.cards)[2 * (len(bets) + 1) :]
    moves: list[BlackjackMove] = []
    for step in (*(Step(player, "bet", 0) for player in bets), *record.steps):
        count = CARDS_DRAWN.get(step.action, 0)
        drawn, undrawn = undrawn[:count], undrawn[count:]
        coins = price(step.action, bets[step.player]) or None
        moves.append(
            {"PlayerId": step.player, "Action": step.action, "Hand": step.hand, "Coins": coins, "Cards": drawn}
        )
    return moves


def show_spot(spot: Spot) -> BlackjackRoundPlayer:
    assert spot.win is not None
    return {
        "Id": spot.player,
        "Bet": spot.on_hands,
        "Insurance": spot.insurance,
        "Hands": [show_hand(hand) for hand in spot.hands],
        "WinMoney": spot.win,
    }
