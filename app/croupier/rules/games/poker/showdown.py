"""The end of a hand: who wins each pot, and who need not show."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from croupier.rules.frozen import Millis, PlayerId
from croupier.rules.games.poker import pots
from croupier.rules.games.poker.options import PokerOptions
from croupier.rules.games.poker.ranking import UNRANKED, Ranking, numbers_of
from croupier.rules.games.poker.state import RIVER, Hand, Pot

Ranks = Mapping[PlayerId, int]


def settle(hand: Hand, options: PokerOptions, now: Millis) -> Hand:
    """No more betting is possible. With two or more hands live, the rest of the board is dealt."""
    mucks = options.showdown == "muck" and all(entrant.folded or entrant.can_bet for entrant in hand.entrants)
    hand = replace(hand, entrants=pots.return_uncalled(hand.entrants), turn=None, turn_since=0, current_bet=0)
    highs: Ranks = {}
    lows: Ranks = {}
    if hand.showdown:
        hand = replace(hand, street=RIVER)
        highs, lows = _ranks(hand, options.kind.high), _ranks(hand, options.kind.low)
    decided = tuple([_decide(pot, highs, lows) for pot in pots.divide(hand)])
    won: dict[PlayerId, int] = {}
    for pot in decided:
        for winner, share in zip(pot.winners, pots.shares(pot), strict=True):
            won[winner] = won.get(winner, 0) + share
    beaten = highs.keys() - won.keys() if mucks else ()
    entrants = [
        replace(entrant, bet=0, won=won.get(entrant.seat.player, 0), mucked=entrant.seat.player in beaten)
        for entrant in hand.entrants
    ]
    lasted = 0 if hand.dealt_at is None else now - hand.dealt_at
    return replace(hand, entrants=tuple(entrants), pots=decided, lasted=lasted)


def _ranks(hand: Hand, ranking: Ranking | None) -> Ranks:
    """Only a replay has hands that are mucked already. It does not know their cards, and takes them as beaten."""
    if ranking is None:
        return {}
    board = numbers_of(hand.board)
    return {
        entrant.seat.player: UNRANKED if entrant.mucked else ranking.of_hand(numbers_of(hand.hole(index)), board)
        for index, entrant in enumerate(hand.entrants)
        if not entrant.folded
    }


def _decide(pot: Pot, highs: Ranks, lows: Ranks) -> Pot:
    if len(pot.contenders) == 1:
        return replace(pot, winners=pot.contenders)
    high = _best(pot.contenders, highs)
    if not lows or all(lows[player] == UNRANKED for player in pot.contenders):
        return replace(pot, winners=high)
    low = _best(pot.contenders, lows)
    return replace(pot, winners=tuple([each for each in pot.contenders if each in high + low]), halves=(high, low))


def _best(contenders: Collection[PlayerId], ranks: Ranks) -> tuple[PlayerId, ...]:
    best = min([ranks[player] for player in contenders])
    return tuple([player for player in contenders if ranks[player] == best])
