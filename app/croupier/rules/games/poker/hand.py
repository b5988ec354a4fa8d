"""The course of one hand, from the blinds to the last street."""

from collections.abc import Collection

from msgspec.structs import replace

from croupier.rules.frozen import Millis
from croupier.rules.games.poker import betting, deck, showdown
from croupier.rules.games.poker.button import steps
from croupier.rules.games.poker.options import PokerOptions
from croupier.rules.games.poker.state import RIVER, Entrant, Hand, Play, PokerTable, Positions
from croupier.rules.seeded import is_seeded
from croupier.wire.poker import PokerLogAction


def start(
    table: PokerTable, positions: Positions, players: list[Entrant], missed: Collection[int], now: Millis
) -> Hand:
    """Deals, and posts the antes and blinds."""
    dealt = Hand(
        id=table.coming_round,
        chance=table.chance,
        scripted=bool(table.script) or is_seeded(table.chance.commitment),
        cards="".join(deck.deal(table.chance, table.script, 2 * len(players) + 5)),
        positions=positions,
        entrants=tuple(sorted(players, key=lambda entrant: steps(positions.button, entrant.seat.number))),
        dealt_at=now,
    )
    return post_blinds(dealt, table.options, missed, now)


def post_blinds(hand: Hand, options: PokerOptions, missed: Collection[int], now: Millis) -> Hand:
    """`missed` has the seats, other than the big blind's, that owe one. If all are then all-in, the hand is settled."""
    entrants, positions = list(hand.entrants), hand.positions
    numbers = [entrant.seat.number for entrant in entrants]
    log: list[Play] = []

    def post(index: int, action: PokerLogAction, due: int) -> None:
        entrant = entrants[index]
        if coins := min(due, entrant.behind):
            entrants[index] = replace(entrant, put_in=entrant.put_in + coins, bet=0 if action == "ante" else coins)
            log.append(Play(0, entrant.seat.player, action, coins))

    if options.ante:
        for index in range(len(entrants)):
            post(index, "ante", options.ante)
    if positions.small_blind in numbers and positions.small_blind not in missed:
        post(numbers.index(positions.small_blind), "smallBlind", options.small_blind)
    big_blind = numbers.index(positions.big_blind)
    post(big_blind, "bigBlind", options.big_blind)
    for index in sorted(map(numbers.index, missed)):
        post(index, "bigBlind", options.big_blind)
    hand = replace(
        hand, entrants=tuple(entrants), log=tuple(log), current_bet=options.big_blind, least_raise=options.big_blind
    )
    return _go_on(hand, big_blind + 1, options.big_blind, now)


def play(hand: Hand, index: int, action: str, coins: int | None, big_blind: int, now: Millis) -> Hand:
    """One play and all that follows from it without a further choice."""
    assert hand.turn is not None
    return _go_on(betting.play(hand, index, action, coins), hand.turn, big_blind, now)


def _go_on(hand: Hand, start: int, big_blind: int, now: Millis) -> Hand:
    turn = betting.next_to_act(hand.entrants, hand.current_bet, start)
    if turn is not None:
        # Someone else's leaving gives the player to act no more time.
        return hand if turn == hand.turn else replace(hand, turn=turn, turn_since=now)
    able, entrants = [], []
    for index, entrant in enumerate(hand.entrants):
        entrants.append(replace(entrant, bet=0, acted=False))
        if entrant.can_bet:
            able.append(index)
    if hand.street == RIVER or len(able) < 2:
        return showdown.settle(hand, now)
    return replace(
        hand,
        entrants=tuple(entrants),
        current_bet=0,
        least_raise=big_blind,
        street=hand.street + 1,
        turn=able[0],
        turn_since=now,
    )
