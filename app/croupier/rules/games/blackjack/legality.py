"""Which moves are open. The same checks refuse a move and fill `You.Actions`."""

from collections.abc import Callable

from croupier.rules.frozen import PlayerId
from croupier.rules.games.blackjack.hands import has_split_aces, is_pair, is_two_cards, is_untouched
from croupier.rules.games.blackjack.options import BlackjackOptions
from croupier.rules.games.blackjack.state import Cards, Spot, State
from croupier.rules.refusal import Refusal
from croupier.wire.blackjack import BlackjackActionName

MAX_HANDS = 4

# Each check gives the reason why its move is closed, or None. It sees the dealer's up card, never the hole card.
Check = Callable[[Spot, Cards, Cards, BlackjackOptions], str | None]


def _hit(spot: Spot, cards: Cards, up: Cards, options: BlackjackOptions) -> str | None:
    return "Split aces get one card each" if has_split_aces(spot) else None


def _stand(spot: Spot, cards: Cards, up: Cards, options: BlackjackOptions) -> None:
    return None


def _double(spot: Spot, cards: Cards, up: Cards, options: BlackjackOptions) -> str | None:
    if not is_two_cards(cards):
        return "Only a hand of two cards can be doubled"
    return "Split aces cannot be doubled" if has_split_aces(spot) else None


def why_no_split(spot: Spot, cards: Cards, up: Cards, options: BlackjackOptions) -> str | None:
    if not is_pair(cards):
        return "Only two cards of equal value can be split"
    if len(spot.hands) >= MAX_HANDS:
        return f"A player can split to at most {MAX_HANDS} hands"
    return "Aces cannot be split again at this table" if has_split_aces(spot) and not options.resplit_aces else None


def _insurance(spot: Spot, cards: Cards, up: Cards, options: BlackjackOptions) -> str | None:
    if up[0] != "A":
        return "Insurance is open only against a dealer's ace"
    if spot.insurance:
        return "The bet is already insured"
    if not is_untouched(spot):
        return "Insurance is open only before the player's first move"
    return "A bet of 1 cannot be insured" if spot.bet == 1 else None


def _surrender(spot: Spot, cards: Cards, up: Cards, options: BlackjackOptions) -> str | None:
    if not options.surrender:
        return "This table does not allow surrender"
    if not is_untouched(spot):
        return "Surrender is open only as the first move"
    return "A bet of 1 cannot be surrendered" if spot.bet == 1 else None


_CHECKS: dict[BlackjackActionName, Check] = {
    "hit": _hit,
    "stand": _stand,
    "double": _double,
    "split": why_no_split,
    "insurance": _insurance,
    "surrender": _surrender,
}
HAND_MOVES: dict[str, BlackjackActionName] = {action: action for action in _CHECKS}

_TOO_POOR = {
    "double": "Player cannot double down because account balance is smaller than the bet",
    "split": "Player cannot split because account balance is smaller than the bet",
    "insurance": "Player cannot take insurance because account balance is smaller than half the bet",
}


def price(action: BlackjackActionName, bet: int) -> int:
    """What a move stakes, given the original bet."""
    if action == "insurance":
        return bet // 2
    return bet if action in ("bet", "double", "split") else 0


def open_moves(spot: Spot, up: Cards, options: BlackjackOptions, balance: int) -> list[BlackjackActionName]:
    if spot.active is None:
        return []
    cards = spot.hands[spot.active].cards
    return [
        action
        for action, check in _CHECKS.items()
        if check(spot, cards, up, options) is None and price(action, spot.bet) <= balance
    ]


def check_move(action: BlackjackActionName, spot: Spot, up: Cards, options: BlackjackOptions, balance: int) -> None:
    if spot.active is None:
        raise Refusal("round_over", "The round is over for this player; bet again once the dealer has played")
    reason = _CHECKS[action](spot, spot.hands[spot.active].cards, up, options)
    if reason:
        instead = ", ".join(open_moves(spot, up, options, balance))
        raise Refusal(f"cannot_{action}", f"{reason}; the open moves are {instead}")
    cost = price(action, spot.bet)
    if cost > balance:
        raise Refusal("insufficient_balance", f"{_TOO_POOR[action]} ({balance} < {cost})")


def next_bet(state: State, player: PlayerId) -> int:
    for bettor, coins in state.bets:
        if bettor == player:
            return coins
    return 0


def bet_range(state: State, player: PlayerId, options: BlackjackOptions, balance: int) -> range:
    """Empty when the player cannot bet."""
    if state.play or next_bet(state, player):
        return range(0)
    return range(options.min_bet, min(options.max_bet, balance) + 1)


def check_bet(state: State, player: PlayerId, coins: int, options: BlackjackOptions, balance: int) -> None:
    if coins in bet_range(state, player, options, balance):
        return
    if state.play:
        raise Refusal("cards_in_play", "No bet is taken while cards are in play; bet when this round has finished")
    if placed := next_bet(state, player):
        raise Refusal("already_bet", f"Player has already bet {placed} on the coming round; wait for the deal")
    if not options.min_bet <= coins <= options.max_bet:
        raise Refusal("bad_amount", f"A bet at this table must be from {options.min_bet} to {options.max_bet} coins")
    raise Refusal(
        "insufficient_balance",
        f"Player cannot bet because account balance is smaller than the bet ({balance} < {coins})",
    )
