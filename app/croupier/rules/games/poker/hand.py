"""The course of one hand, from the blinds to the last street."""

from collections.abc import Collection

from msgspec.structs import replace

from croupier.rules.frozen import Millis
from croupier.rules.games.poker import betting, deck, posts, showdown
from croupier.rules.games.poker.button import steps
from croupier.rules.games.poker.options import PokerOptions
from croupier.rules.games.poker.state import RIVER, Entrant, Hand, PokerTable, Positions
from croupier.rules.seeded import is_seeded


def start(
    table: PokerTable, positions: Positions, players: list[Entrant], missed: Collection[int], now: Millis
) -> Hand:
    """Deals, and posts the antes and blinds."""
    variant = table.options.kind
    dealt = Hand(
        id=table.coming_round,
        chance=table.chance,
        scripted=bool(table.script) or is_seeded(table.chance.commitment),
        cards="".join(deck.deal(table.chance, table.script, variant.hole_cards * len(players) + 5, variant.deck)),
        positions=positions,
        entrants=tuple(sorted(players, key=lambda entrant: steps(positions.button, entrant.seat.number))),
        dealt_at=now,
        variant=variant.name,
        tournament=table.tournament,
    )
    return post_blinds(dealt, table.options, missed, now)


def post_blinds(hand: Hand, options: PokerOptions, missed: Collection[int], now: Millis) -> Hand:
    """If all are then all-in, the hand is settled."""
    hand, last = posts.posted(hand, options, missed)
    return _go_on(hand, last + 1, options, now)


def play(hand: Hand, index: int, action: str, coins: int | None, options: PokerOptions, now: Millis) -> Hand:
    """One play and all that follows from it without a further choice."""
    assert hand.turn is not None
    return _go_on(betting.play(hand, index, action, coins, options), hand.turn, options, now)


def _go_on(hand: Hand, start: int, options: PokerOptions, now: Millis) -> Hand:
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
        return showdown.settle(hand, options, now)
    return replace(
        hand,
        entrants=tuple(entrants),
        current_bet=0,
        least_raise=options.big_blind,
        street=hand.street + 1,
        turn=able[0],
        turn_since=now,
    )
