"""The dealer's hand, and what each player wins."""

from croupier.rules.games.blackjack.hands import has_natural, is_natural, is_soft, total
from croupier.rules.games.blackjack.options import BlackjackOptions
from croupier.rules.games.blackjack.shoe import Dealing
from croupier.rules.games.blackjack.state import Cards, Hand, Play, Record, Shoe, Showdown, Spot
from croupier.wire.blackjack import BlackjackOutcome

_NATURAL_PAYS = {"3:2": (3, 2), "6:5": (6, 5)}


def show_down(play: Play, options: BlackjackOptions) -> tuple[Record, Shoe]:
    """Ends a round whose players are all done. Gives its record, and the shoe as the dealer leaves it."""
    dealer, cards, shoe = play.dealer, play.cards, play.shoe
    if _must_draw(dealer, options) and any(map(_contests, play.spots)):
        dealing = Dealing(shoe, cards, options)
        while _must_draw(dealer, options):
            dealer += dealing.draw()
        cards, shoe = dealing.cards, dealing.shoe()
    showdown = Showdown(dealer, tuple([_settled(spot, dealer, options) for spot in play.spots]))
    chance = shoe.chance.commitment if options.penetration else shoe.chance
    return Record(showdown, cards, play.steps, chance, shoe.position, shoe.scripted), shoe


def _must_draw(dealer: Cards, options: BlackjackOptions) -> bool:
    points = total(dealer)
    return points < 17 or (points == 17 and options.hit_soft17 and is_soft(dealer))


def _contests(spot: Spot) -> bool:
    """Whether the dealer's total can still matter to the player."""
    return not spot.surrendered and not has_natural(spot) and any(total(hand.cards) <= 21 for hand in spot.hands)


def _settled(spot: Spot, dealer: Cards, options: BlackjackOptions) -> Spot:
    natural = is_natural(dealer)
    win = 2 * spot.insurance if natural else -spot.insurance
    hands = []
    for at, hand in enumerate(spot.hands):
        outcome, coins = _against_natural(spot, at) if natural else _against(total(dealer), spot, hand, options)
        hands.append(Hand(hand.cards, hand.bet, outcome))
        win += coins
    return Spot(spot.player, spot.bet, tuple(hands), None, 0, spot.insurance, spot.surrendered, win)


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
