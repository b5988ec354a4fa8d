"""Which moves are open. The same checks refuse a move and fill `You.Actions`."""

from collections.abc import Callable

from croupier.rules.frozen import PlayerId
from croupier.rules.games.blackjack.hands import has_natural, has_split_aces, is_pair, is_two_cards, is_untouched, total
from croupier.rules.games.blackjack.options import BlackjackOptions
from croupier.rules.games.blackjack.state import Cards, Play, Spot, State
from croupier.rules.refusal import Refusal
from croupier.wire.blackjack import BlackjackActionName

MAX_HANDS = 4
ANSWERS: tuple[BlackjackActionName, ...] = ("insurance", "noInsurance")
CARDS_DRAWN = {"hit": 1, "double": 1, "split": 2}
# Two cards with an ace count 12 or more, so a limit leaves out every soft hand.
_DOUBLES = {"9-11": (9, 10, 11), "10-11": (10, 11)}

# Each check gives the reason why its move is closed, or None. It sees the dealer's up card, never the hole card.
Check = Callable[[Spot, Cards, Cards, BlackjackOptions], str | None]


def _hit(spot: Spot, cards: Cards, up: Cards, options: BlackjackOptions) -> str | None:
    return "Split aces get one card each" if has_split_aces(spot) else None


def _stand(spot: Spot, cards: Cards, up: Cards, options: BlackjackOptions) -> None:
    return None


def _double(spot: Spot, cards: Cards, up: Cards, options: BlackjackOptions) -> str | None:
    if not is_two_cards(cards):
        return "Only a hand of two cards can be doubled"
    if len(spot.hands) > 1 and not options.double_after_split:
        return "This table does not allow a double after a split"
    if options.double_on != "any" and total(cards) not in _DOUBLES[options.double_on]:
        return f"This table allows a double only on a hard {options.double_on}"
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
    if options.peek and not spot.deciding:
        return "The player has already declined insurance"
    if not is_untouched(spot):
        return "Insurance is open only before the player's first move"
    return "A bet of 1 cannot be insured" if spot.bet == 1 else None


def _no_insurance(spot: Spot, cards: Cards, up: Cards, options: BlackjackOptions) -> str | None:
    if spot.deciding:
        return None
    if not options.peek:
        return "The dealer does not peek at this table, so insurance needs no answer"
    return "The player has already answered" if up[0] == "A" else "Insurance is offered only against a dealer's ace"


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
    "noInsurance": _no_insurance,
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


def is_awaited(play: Play, spot: Spot) -> bool:
    """Whether the round waits for this player, so that their clock runs."""
    return spot.deciding if play.peek_due else spot.active is not None


def open_moves(play: Play, spot: Spot, options: BlackjackOptions, balance: int) -> list[BlackjackActionName]:
    """Before the peek only the answers are listed, although any move that the hand allows declines insurance."""
    if spot.active is None:
        return []
    cards, up = spot.hands[spot.active].cards, play.dealer[:2]
    return [
        action
        for action, check in _CHECKS.items()
        if check(spot, cards, up, options) is None
        and price(action, spot.bet) <= balance
        and (action in ANSWERS or not play.peek_due)
    ]


def check_move(action: BlackjackActionName, play: Play, spot: Spot, options: BlackjackOptions, balance: int) -> None:
    if spot.active is None:
        raise Refusal("round_over", "The round is over for this player; bet again once the dealer has played")
    reason = _CHECKS[action](spot, spot.hands[spot.active].cards, play.dealer[:2], options)
    if spot.deciding and has_natural(spot) and action not in (*ANSWERS, "stand"):
        reason = "A natural is played as it is"
    if reason:
        listed = ", ".join(open_moves(play, spot, options, balance))
        instead = f"the open moves are {listed}" if listed else "wait for the dealer to peek"
        raise Refusal("cannot_decline" if action == "noInsurance" else f"cannot_{action}", f"{reason}; {instead}")
    if play.peek_due and not spot.deciding and action in CARDS_DRAWN:
        raise Refusal("insurance_open", "No card is drawn until all have answered for insurance; wait for the others")
    cost = price(action, spot.bet)
    if cost > balance:
        raise Refusal("insufficient_balance", f"{_TOO_POOR[action]} ({balance} < {cost})")


def no_card_after_declining(play: Play, spot: Spot) -> Refusal | None:
    """For a move that has declined insurance, and would go on to draw."""
    if play.peek_due:
        return Refusal(
            "insurance_open",
            "Insurance is declined, but no card is drawn until all have answered; send the move again then",
        )
    if spot.active is None:
        return Refusal(
            "round_over", "Insurance is declined, and the dealer has blackjack, so no card is drawn; bet again"
        )
    return None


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
