"""What a player or spectator sees. The cached pieces are shared between views: never change one."""

from functools import lru_cache

from croupier.rules.cards import FACES
from croupier.rules.frozen import Millis
from croupier.rules.game import Viewer
from croupier.rules.games.blackjack.flow import BlackjackTable, alarm, deadline
from croupier.rules.games.blackjack.hands import codes, is_soft, total
from croupier.rules.games.blackjack.legality import HAND_MOVES, bet_range, is_awaited, open_moves
from croupier.rules.games.blackjack.shoe import shoe_size
from croupier.rules.games.blackjack.state import Cards, Hand, Spot, spot_of
from croupier.rules.table import Seat
from croupier.rules.views import base_player, base_view, base_you
from croupier.wire.blackjack import (
    BlackjackAction,
    BlackjackDealer,
    BlackjackHand,
    BlackjackPlayer,
    BlackjackShoe,
    BlackjackView,
    BlackjackYou,
)
from croupier.wire.common import Card

_ACTIONS: dict[str, BlackjackAction] = {
    action: {"Action": action, "Min": None, "Max": None} for action in HAND_MOVES.values()
}


def show_table(table: BlackjackTable, viewer: Viewer | None, paused: Millis) -> BlackjackView:
    state, play = table.state, table.state.play
    bets = dict(state.bets)
    # The settled round stays in each player's view until that player bets again.
    settled = None if viewer and viewer.player in bets else state.settled
    if play:
        dealer, spots = play.dealer[:2], play.spots
    else:
        dealer, spots = (settled.dealer, settled.spots) if settled else ("", ())
    own = spot_of(spots, viewer.player) if viewer else None
    due = deadline(table, play, own) if play and own and is_awaited(play, own) else alarm(table)
    return {
        **base_view(table, due, paused),  # type: ignore[typeddict-item]  # The server adds `Events`.
        "Game": "blackjack",
        "Options": table.options.shown,
        "Phase": "Playing" if play else "Betting",
        "Finished": settled is not None,
        "Dealer": show_dealer(dealer),
        "Shoe": _shoe(table),
        "Players": [_player(seat, spot_of(spots, seat.player), bets.get(seat.player, 0)) for seat in table.seats],
        "You": _you(table, viewer, own) if viewer else None,
    }


def show_cards(cards: Cards) -> list[Card]:
    return [FACES[code] for code in codes(cards)]


@lru_cache(maxsize=1024)
def show_dealer(cards: Cards) -> BlackjackDealer:
    points = total(cards)
    return {"Cards": show_cards(cards), "CardValue": points, "Busted": points > 21}


def show_hand(hand: Hand) -> BlackjackHand:
    points = total(hand.cards)
    return {
        "Cards": show_cards(hand.cards),
        "CardValue": points,
        "Soft": is_soft(hand.cards),
        "Busted": points > 21,
        "Bet": hand.bet,
        "Outcome": hand.outcome,
    }


# A move changes one player, so the others come from here.
@lru_cache(maxsize=4096)
def _player(seat: Seat, spot: Spot | None, next_bet: int) -> BlackjackPlayer:
    spot = spot or Spot(seat.player, 0, (), None)
    hands = [show_hand(hand) for hand in spot.hands]
    current = hands[-1 if spot.active is None else spot.active] if hands else show_hand(Hand("", 0))
    return {
        **base_player(seat),
        "Cards": current["Cards"],
        "CardValue": current["CardValue"],
        "Busted": current["Busted"],
        "Bet": spot.on_hands if hands else next_bet,
        "WinMoney": spot.win,
        "Hands": hands,
        "ActiveHand": spot.active,
        "Insurance": spot.insurance,
        "Deciding": spot.deciding,
        "NextBet": next_bet,
    }


def _shoe(table: BlackjackTable) -> BlackjackShoe | None:
    play = table.state.play
    shoe = play.shoe if play else table.state.shoe
    if shoe is None or not table.options.penetration:
        return None
    # Counted, not read off the pile, whose length would tell whether it still held a scripted hole card.
    dealt = shoe.position + (len(play.cards) // 2 if play else 0)
    return {"Commitment": shoe.chance.commitment, "CardsLeft": max(shoe_size(table.options) - dealt, 0)}


def _you(table: BlackjackTable, viewer: Viewer, own: Spot | None) -> BlackjackYou:
    actions: list[BlackjackAction] = []
    if own and (play := table.state.play):
        actions = [_ACTIONS[action] for action in open_moves(play, own, table.options, viewer.balance)]
    elif coins := bet_range(table.state, viewer.player, table.options, viewer.balance):
        actions = [{"Action": "bet", "Min": coins[0], "Max": coins[-1]}]
    return {**base_you(table, viewer), "Actions": actions}
