"""The events of each step. They are read off its result, so the verifier, which plays the same rules, makes none."""

from croupier.rules.cards import FACES
from croupier.rules.events import Event, moved, payout, round_ended, round_started
from croupier.rules.frozen import PlayerId, RoundId
from croupier.rules.games.blackjack.hands import count, is_natural
from croupier.rules.games.blackjack.legality import CARDS_DRAWN
from croupier.rules.games.blackjack.settlement import Settlement, insurance_win
from croupier.rules.games.blackjack.state import Cards, Play, Shoe, Spot, spot_of
from croupier.wire.blackjack import BlackjackOutcome
from croupier.wire.events import MovedBy


def bet(player: PlayerId, round_id: RoundId, coins: int) -> Event:
    return moved(player, round_id, "bet", coins, Hand=None, ActiveHand=None)


def refund(player: PlayerId, round_id: RoundId, coins: int, leaver: PlayerId) -> Event:
    return Event("Refund", player, round_id, {"Coins": coins, "Reason": "Left" if player == leaver else "OnlyBots"})


def shoe_started(shoe: Shoe) -> Event:
    return Event("ShoeStarted", None, None, {"Commitment": shoe.chance.commitment, "CardsLeft": len(shoe.pile)})


def shoe_ended(shoe: Shoe) -> Event:
    return Event("ShoeEnded", None, None, {"Commitment": shoe.chance.commitment})


def deal(play: Play) -> list[Event]:
    round_id, up = play.round_id, play.dealer[:2]
    told = [round_started(round_id)]
    for spot in play.spots:
        told.append(_card(spot.player, round_id, spot.hands[0].cards[:2], 0, None))
    up_card = _card(None, round_id, up, None, None)
    told.append(up_card)
    for spot in play.spots:
        told.append(_card(spot.player, round_id, spot.hands[0].cards, 0, spot.active))
    # Made from the up card alone, so that no key can tell of the hole card.
    told.append(Event("Card", None, round_id, {**up_card.keys, "Card": None}))
    if play.spots[0].deciding:
        told.append(Event("InsuranceOffered", None, round_id, {}))
    return told


def peeked(play: Play) -> Event:
    return Event("Peek", None, play.round_id, {"DealerBlackjack": is_natural(play.dealer)})


def move(play: Play, cost: int, by: MovedBy = "Player") -> list[Event]:
    """The last step of `play`, and the cards that it drew."""
    step, round_id = play.steps[-1], play.round_id
    player, action, at = step.player, step.action, step.hand
    spot = spot_of(play.spots, player)
    assert spot
    if action not in CARDS_DRAWN:
        return [moved(player, round_id, action, cost or None, by, Hand=at, ActiveHand=spot.active)]
    # The hand stays active until the last card, or the move would give away a bust before the card is seen.
    told = [moved(player, round_id, action, cost or None, Hand=at, ActiveHand=at)]
    if action == "split":
        told.append(_card(player, round_id, spot.hands[at].cards, at, at))
        at += 1
    told.append(_card(player, round_id, spot.hands[at].cards, at, spot.active))
    return told


def stands(before: Play, after: Play, by: MovedBy) -> list[Event]:
    """What `stand_all` did for one player."""
    steps = after.steps[len(before.steps) :]
    following = [*(step.hand for step in steps[1:]), None]
    return [
        moved(step.player, after.round_id, "stand", None, by, Hand=step.hand, ActiveHand=active)
        for step, active in zip(steps, following, strict=False)
    ]


def showdown(round_id: RoundId, settlement: Settlement) -> list[Event]:
    shown = settlement.record.showdown
    dealer = shown.dealer
    points, soft = count(dealer[:4])
    natural = points == 21
    told = [Event("Reveal", None, round_id, {"Cards": [FACES[dealer[2:4]]], "CardValue": points, "Soft": soft})]
    for end in range(6, len(dealer) + 1, 2):
        told.append(_card(None, round_id, dealer[:end], None, None))
    for spot, wins in zip(shown.spots, settlement.hand_wins, strict=True):
        if spot.insurance:
            outcome: BlackjackOutcome = "Win" if natural else "Lose"
            told.append(_payout(spot, round_id, insurance_win(spot, natural), None, spot.insurance, outcome, natural))
        for at, hand in enumerate(spot.hands):
            told.append(_payout(spot, round_id, wins[at], at, hand.bet, hand.outcome, natural))
    told.append(round_ended(round_id))
    return told


def _card(player: PlayerId | None, round_id: RoundId, cards: Cards, hand: int | None, active: int | None) -> Event:
    """The last of `cards`, which are the hand so far."""
    points, soft = count(cards)
    keys = {
        "To": "Dealer" if player is None else "Player",
        "Card": FACES[cards[-2:]],
        "Hand": hand,
        "CardValue": points,
        "Soft": soft,
        "ActiveHand": active,
    }
    return Event("Card", player, round_id, keys)


def _payout(
    spot: Spot, round_id: RoundId, win: int, hand: int | None, bet: int, outcome: BlackjackOutcome | None, natural: bool
) -> Event:
    # A dealer's natural plays against the original bet alone, which lies on the first hand.
    returned = bet - (spot.bet if hand == 0 else 0) if natural and hand is not None else 0
    return payout(
        spot.player,
        round_id,
        win,
        For="Insurance" if hand is None else "Hand",
        Hand=hand,
        Bet=bet,
        Outcome=outcome,
        DealerBlackjack=natural,
        Returned=returned,
    )
