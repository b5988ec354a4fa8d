"""The dealer's hand, and what each player wins."""

from msgspec import Struct

from croupier.rules.games.blackjack.hands import has_natural, is_natural, is_soft, total
from croupier.rules.games.blackjack.options import BlackjackOptions
from croupier.rules.games.blackjack.shoe import Dealing
from croupier.rules.games.blackjack.state import Cards, Hand, Play, Record, Shoe, Showdown, Spot
from croupier.wire.blackjack import BlackjackOutcome

_NATURAL_PAYS = {"3:2": (3, 2), "6:5": (6, 5)}


class Settlement(Struct, frozen=True, gc=False):
    record: Record
    shoe: Shoe
    """As the dealer leaves it."""
    hand_wins: list[list[int]]
    """For each spot, the net result of each hand. The record keeps only their sum."""


def show_down(play: Play, options: BlackjackOptions) -> Settlement:
    """Ends a round whose players are all done."""
    dealer, cards, shoe = play.dealer, play.cards, play.shoe
    if _must_draw(dealer, options) and any(map(_contests, play.spots)):
        dealing = Dealing(shoe, cards, options)
        while _must_draw(dealer, options):
            dealer += dealing.draw()
        cards, shoe = dealing.cards, dealing.shoe()
    spots, hand_wins = [], []
    for spot in play.spots:
        settled, wins = _settled(spot, dealer, options)
        spots.append(settled)
        hand_wins.append(wins)
    chance = shoe.chance.commitment if options.penetration else shoe.chance
    record = Record(Showdown(dealer, tuple(spots)), cards, play.steps, chance, shoe.position, shoe.scripted)
    return Settlement(record, shoe, hand_wins)


def insurance_win(spot: Spot, dealer_has_natural: bool) -> int:
    if not (dealer_has_natural and spot.insurance):
        return -spot.insurance
    # Even money is the whole bet, although half of an odd one was rounded down.
    return spot.bet if has_natural(spot) else 2 * spot.insurance


def _must_draw(dealer: Cards, options: BlackjackOptions) -> bool:
    points = total(dealer)
    return points < 17 or (points == 17 and options.hit_soft17 and is_soft(dealer))


def _contests(spot: Spot) -> bool:
    """Whether the dealer's total can still matter to the player."""
    return not spot.surrendered and not has_natural(spot) and any(total(hand.cards) <= 21 for hand in spot.hands)


def _settled(spot: Spot, dealer: Cards, options: BlackjackOptions) -> tuple[Spot, list[int]]:
    natural = is_natural(dealer)
    hands, wins = [], []
    for at, hand in enumerate(spot.hands):
        outcome, coins = _against_natural(spot, at) if natural else _against(total(dealer), spot, hand, options)
        hands.append(Hand(hand.cards, hand.bet, outcome))
        wins.append(coins)
    win = sum(wins) + insurance_win(spot, natural)
    return Spot(spot.player, spot.bet, tuple(hands), None, 0, spot.insurance, spot.surrendered, win), wins


def _against_natural(spot: Spot, at: int) -> tuple[BlackjackOutcome, int]:
    """Only the original bet is lost, as if the dealer had peeked. It lies on the first hand."""
    if at > 0 or has_natural(spot):
        return "Push", 0
    return "Bust" if total(spot.hands[0].cards) > 21 else "Lose", -spot.bet


def _against(dealer: int, spot: Spot, hand: Hand, options: BlackjackOptions) -> tuple[BlackjackOutcome, int]:
    if spot.surrendered:
        return "Surrender", hand.bet // 2 - hand.bet
    if has_natural(spot):
        pays, per = _NATURAL_PAYS[options.payout]
        return "Blackjack", hand.bet * pays // per
    points = total(hand.cards)
    if points > 21:
        return "Bust", -hand.bet
    if dealer > 21 or points > dealer:
        return "Win", hand.bet
    return ("Push", 0) if points == dealer else ("Lose", -hand.bet)
