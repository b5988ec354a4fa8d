"""A poker player's win rate, and how they play before the flop."""

from collections import Counter

from croupier.rules.frozen import PlayerId
from croupier.rules.game import Figure
from croupier.rules.games.poker.state import POSTS, Hand
from croupier.rules.statistics import ROUNDS, percent, ratio

_MILLION = 1_000_000


def counters(hand: Hand, player: PlayerId, big_blind: int) -> dict[str, int]:
    """A hand is measured in its own big blind. The fraction has its own counter, so that no sum can overflow."""
    win = sum([entrant.win for entrant in hand.entrants if entrant.seat.player == player])
    whole, rest = divmod(win, big_blind)
    counted = {"big_blinds": whole, "big_blind_millionths": round(rest * _MILLION / big_blind)}
    if choice := _preflop_choice(hand, player, big_blind):
        counted[choice] = 1
    return counted


def _preflop_choice(hand: Hand, player: PlayerId, big_blind: int) -> str | None:
    """The most that the player chose to do. None if they had no turn, as in a walk or when all-in on a blind."""
    choice, to_match = None, big_blind
    for play in hand.log:
        if play.action == "straddle":
            to_match = play.coins
        if play.street or play.action in POSTS or play.out_of_turn:
            continue
        # An all-in for no more than the bet is a call.
        raises = play.action in ("bet", "raise", "allIn") and play.coins > to_match
        if raises:
            to_match = play.coins
        if play.player != player:
            continue
        if raises:
            return "raised"
        choice = "called" if play.action in ("call", "allIn") else choice or "passed"
    return choice


def figures(sums: Counter[str]) -> list[Figure]:
    won = sums["big_blinds"] + sums["big_blind_millionths"] / _MILLION
    entered = sums["called"] + sums["raised"]
    chances = entered + sums["passed"]
    return [
        Figure("bb/100", "Big blinds won for every 100 hands", ratio(100 * won, sums[ROUNDS])),
        Figure("VPIP", "Hands with a call or raise before the flop, walks aside", percent(entered, chances), "%"),
        Figure("PFR", "Hands with a raise before the flop, walks aside", percent(sums["raised"], chances), "%"),
    ]
