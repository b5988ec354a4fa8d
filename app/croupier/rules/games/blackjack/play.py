"""The deal, and what each move does to the cards. Live tables and the verifier both play through here."""

from msgspec.structs import replace

from croupier.rules.frozen import Millis, PlayerId, RoundId
from croupier.rules.games.blackjack.hands import VALUES, has_split_aces, is_natural, total
from croupier.rules.games.blackjack.legality import CARDS_DRAWN, price, why_no_split
from croupier.rules.games.blackjack.options import BlackjackOptions
from croupier.rules.games.blackjack.shoe import Dealing
from croupier.rules.games.blackjack.state import Hand, Play, Shoe, Spot, Step, spot_of
from croupier.rules.table import Seat
from croupier.wire.blackjack import BlackjackActionName


def deal(round_id: RoundId, bets: list[tuple[Seat, int]], shoe: Shoe, options: BlackjackOptions, now: Millis) -> Play:
    """`bets` are in seat order."""
    dealing = Dealing(shoe, "", options)
    firsts = [dealing.draw() for _ in range(len(bets) + 1)]
    *hands, dealer = [first + dealing.draw() for first in firsts]
    spots = [
        Spot(seat.player, coins, (Hand(cards, coins),), None if is_natural(cards) else 0, now)
        for (seat, coins), cards in zip(bets, hands, strict=True)
    ]
    peek_due = options.peek and VALUES[dealer[0]] >= 10
    if peek_due and dealer[0] == "A":
        # A natural is asked too, for even money.
        spots = [replace(spot, active=0, deciding=True) for spot in spots]
    seats = tuple([seat for seat, _ in bets])
    return Play(round_id, seats, tuple(spots), dealer, dealing.cards, dealing.shoe(), (), peek_due)


def peek(play: Play, now: Millis) -> Play:
    """Gives `play` itself unless it is time to peek. A natural ends every hand; otherwise all clocks start again."""
    if not play.peek_due or any(spot.deciding for spot in play.spots):
        return play
    natural = is_natural(play.dealer)
    spots = tuple([replace(spot, active=None if natural else spot.active, since=now) for spot in play.spots])
    return replace(play, spots=spots, peek_due=False)


def act(play: Play, spot: Spot, action: BlackjackActionName, options: BlackjackOptions, now: Millis) -> Play:
    """Makes a move that `check_move` has allowed."""
    at = spot.active
    assert at is not None
    hands, cards, shoe = spot.hands, play.cards, play.shoe
    if action in CARDS_DRAWN:
        dealing = Dealing(shoe, cards, options)
        hands = (*hands[:at], *_drawn_to(hands[at], action, dealing), *hands[at + 1 :])
        cards, shoe = dealing.cards, dealing.shoe()
    insurance = price(action, spot.bet) if action == "insurance" else spot.insurance
    moved = Spot(spot.player, spot.bet, hands, at, now, insurance, action == "surrender")
    active = _first_open(moved, at + 1 if action in ("stand", "double", "surrender") else at, options)
    if active != at:
        moved = replace(moved, active=active)
    spots = tuple([moved if other is spot else other for other in play.spots])
    steps = (*play.steps, Step(spot.player, action, at))
    return Play(play.round_id, play.seats, spots, play.dealer, cards, shoe, steps, play.peek_due)


def stand_all(play: Play, player: PlayerId, options: BlackjackOptions, now: Millis) -> Play:
    """The default move, on every hand that the player has left."""
    while (spot := spot_of(play.spots, player)) and spot.active is not None:
        play = act(play, spot, "stand", options, now)
    return play


def all_done(play: Play) -> bool:
    return all(spot.active is None for spot in play.spots)


def _drawn_to(hand: Hand, action: BlackjackActionName, dealing: Dealing) -> tuple[Hand, ...]:
    if action == "split":
        return Hand(hand.cards[:2] + dealing.draw(), hand.bet), Hand(hand.cards[2:] + dealing.draw(), hand.bet)
    return (Hand(hand.cards + dealing.draw(), hand.bet * 2 if action == "double" else hand.bet),)


def _first_open(spot: Spot, start: int, options: BlackjackOptions) -> int | None:
    for at in range(start, len(spot.hands)):
        cards = spot.hands[at].cards
        # A split ace has a choice only while it can be split again.
        if total(cards) < 21 and not (has_split_aces(spot) and why_no_split(spot, cards, "", options)):
            return at
    return None
