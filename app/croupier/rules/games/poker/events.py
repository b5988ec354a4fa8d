"""The events of a step, read from the hand that it leaves. Replaying a hand therefore makes none."""

from collections.abc import Iterator

from croupier.rules import events
from croupier.rules.events import Event
from croupier.rules.frozen import PlayerId, RoundId
from croupier.rules.games.poker import betting, pots, shown, stacks
from croupier.rules.games.poker.options import PokerOptions
from croupier.rules.games.poker.state import BOARD_SIZES, STREETS, Entrant, Hand, Pot, Stack
from croupier.wire.events import MovedBy
from croupier.wire.poker import PokerActionName, PokerLogAction, PokerPotOutcome

NO_DEAL = Event("NoDeal", None, None, {})

# Shared between events: never change it.
_FACE_DOWN = {"To": "Player", "Card": None, "Hand": None}


def bought_in(player: PlayerId, coins: int) -> Event:
    return Event("BuyIn", player, None, {"Coins": coins})


def cashed_out(player: PlayerId, coins: int, round_id: RoundId | None = None) -> list[Event]:
    return [Event("CashOut", player, round_id, {"Coins": coins})] if coins else []


def time_bank(options: PokerOptions, stack: Stack) -> list[Event]:
    left = stacks.bank_left(options, stack)
    return [Event("TimeBank", stack.player, None, {"Seconds": left})] if options.time_bank_seconds else []


def revealed(hand: Hand, index: int) -> Event:
    """It has only cards that a spectator may see."""
    cards = shown.seen(hand, index, None, hand.showdown)["Cards"]
    return Event("Reveal", hand.entrants[index].seat.player, hand.id, {"Cards": cards})


def moved(
    player: PlayerId,
    round_id: RoundId | None,
    action: PokerActionName | PokerLogAction,
    coins: int | None = None,
    by: MovedBy = "Player",
    stack: int | None = None,
    missed: bool | None = None,
) -> Event:
    return events.moved(player, round_id, action, coins, by, Stack=stack, Missed=missed)


def played(hand: Hand, index: int, by: MovedBy) -> Event:
    """The last line of the log. An uncalled bet comes back only after it."""
    play, entrant = hand.log[-1], hand.entrants[index]
    return moved(play.player, hand.id, play.action, play.coins, by, entrant.behind - entrant.returned)


def dealt(hand: Hand, options: PokerOptions) -> Iterator[Event]:
    """A new hand, as far as its hole cards."""
    button, small_blind, big_blind = hand.positions.button, hand.small_blind_seat(options), hand.positions.big_blind
    yield events.round_started(hand.id, Button=button, SmallBlindSeat=small_blind, BigBlindSeat=big_blind)
    behind = {entrant.seat.player: entrant.brought for entrant in hand.entrants}
    in_big_blind = next(entrant.seat.player for entrant in hand.entrants if entrant.seat.number == big_blind)
    for post in hand.log:
        behind[post.player] -= post.coins
        missed = post.player != in_big_blind if post.action == "bigBlind" else None
        yield moved(post.player, hand.id, post.action, post.coins, "House", behind[post.player], missed)
    for place, player in enumerate([*behind] * options.kind.hole_cards):
        yield Event("Card", player, hand.id, _FACE_DOWN, {"Card": shown.CARDS[hand.cards[2 * place : 2 * place + 2]]})


def followed(before: Hand | None, hand: Hand) -> list[Event]:
    """What came of a play, or of the deal if there is no `before`, without a further choice."""
    street = 0 if before is None else before.street
    if hand.turn is None:
        return list(_settled(hand, street))
    if hand.street != street:
        return [*_streets(hand, street), _to_act(hand, hand.turn)]
    return [] if before is not None and before.turn == hand.turn else [_to_act(hand, hand.turn)]


def _to_act(hand: Hand, index: int) -> Event:
    entrant = hand.entrants[index]
    keys = {"CurrentBet": hand.current_bet, "ToCall": betting.to_call(hand, entrant)}
    return Event("ToAct", entrant.seat.player, hand.id, keys)


def _streets(hand: Hand, after: int) -> Iterator[Event]:
    board = hand.board
    # A settled hand's pots name their winners, which would give away the cards still to come.
    undecided = [shown.pot(Pot(pot.coins, pot.contenders)) for pot in hand.pots or pots.divide(hand)]
    for street in range(after + 1, hand.street + 1):
        yield Event("Street", None, hand.id, {"Street": STREETS[street], "Pots": undecided})
        for code in board[BOARD_SIZES[street - 1] : BOARD_SIZES[street]]:
            yield Event("Card", None, hand.id, {"To": "Board", "Card": shown.CARDS[code], "Hand": None})


def _settled(hand: Hand, street: int) -> Iterator[Event]:
    showdown = hand.showdown
    public = [shown.seen(hand, index, None, showdown) for index in range(len(hand.entrants))]
    for entrant in hand.entrants:
        if entrant.returned:
            yield Event("Refund", entrant.seat.player, hand.id, {"Coins": entrant.returned, "Reason": "Uncalled"})
    for entrant, holding in zip(hand.entrants, public, strict=True):
        if holding["Cards"]:
            yield Event("Reveal", entrant.seat.player, hand.id, {"Cards": holding["Cards"]})
        elif entrant.mucked:
            yield Event("Muck", entrant.seat.player, hand.id, {})
    if hand.street != street:
        yield from _streets(hand, street)
    for place, (pot, paid_in) in enumerate(zip(hand.pots, pots.paid_in(hand), strict=True)):
        shares = dict(zip(pot.winners, pots.shares(pot), strict=True))
        for entrant, paid, holding in zip(hand.entrants, paid_in, public, strict=True):
            player = entrant.seat.player
            # The main pot has everyone, so that even a player who put nothing in has a result.
            if place == 0 or paid or player in pot.contenders:
                share, outcome = shares.get(player, 0), _outcome(pot, entrant)
                keys: dict[str, object] = {"PotIndex": place, "Outcome": outcome, "Coins": share}
                keys["Hand"] = holding["Hand"]
                if hand.kind.low:
                    keys |= {"Low": holding.get("Low"), "Halves": _halves(pot, player)}
                yield events.payout(player, hand.id, share - paid, **keys)
    for entrant in hand.entrants:
        if entrant.left:
            yield from cashed_out(entrant.seat.player, entrant.won + entrant.returned, hand.id)
    yield events.round_ended(hand.id)


def _halves(pot: Pot, player: PlayerId) -> list[str]:
    return [name for name, winners in zip(("High", "Low"), pot.halves, strict=False) if player in winners]


def _outcome(pot: Pot, entrant: Entrant) -> PokerPotOutcome:
    if entrant.seat.player in pot.winners:
        return "Win" if len(pot.winners) == 1 else "Split"
    return "Fold" if entrant.folded else "Lose"
