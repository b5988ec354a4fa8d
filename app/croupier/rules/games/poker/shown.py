"""What views and history both show of a hand. Hole cards reach an answer through `seen` alone."""

from collections.abc import Iterable
from functools import lru_cache

from croupier.rules.cards import FACES, Code
from croupier.rules.frozen import PlayerId
from croupier.rules.games.poker import ranking
from croupier.rules.games.poker.state import STREETS, Hand, Play, Pot
from croupier.wire.poker import PokerCard, PokerHand, PokerLogEntry, PokerMove, PokerPot

# These, and whatever is cached below, are shared between views: never change one.
CARDS: dict[Code, PokerCard] = {code: {**face, "Code": code} for code, face in FACES.items()}


def cards(codes: Iterable[Code]) -> list[PokerCard]:
    return [CARDS[code] for code in codes]


def seen(hand: Hand, index: int, viewer: PlayerId | None, showdown: bool) -> tuple[list[PokerCard], PokerHand | None]:
    """An entrant's cards and best five, as far as `viewer` may see them."""
    entrant = hand.entrants[index]
    if showdown and not entrant.folded:
        hole = hand.hole(index)
        return cards(hole), best_hand((*hole, *hand.board))
    return cards(hand.hole(index)) if entrant.seat.player == viewer else [], None


@lru_cache(maxsize=2048)
def best_hand(seven: tuple[Code, ...]) -> PokerHand:
    five = ranking.best_five(list(seven))
    return {"Name": ranking.name_of(ranking.rank_of(five)), "Cards": cards(five)}


def pot(shown: Pot) -> PokerPot:
    return {"Coins": shown.coins, "Contenders": list(shown.contenders), "Winners": list(shown.winners)}


def log_entry(play: Play) -> PokerLogEntry:
    return {"Street": STREETS[play.street], "PlayerId": play.player, "Action": play.action, "Coins": play.coins}


def move(play: Play) -> PokerMove:
    return {**log_entry(play), "OutOfTurn": play.out_of_turn}
