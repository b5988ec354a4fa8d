"""What views and history both show of a hand. Hole cards reach an answer through `seen` alone."""

from collections.abc import Iterable
from functools import lru_cache

from croupier.rules.cards import FACES, Code
from croupier.rules.frozen import PlayerId
from croupier.rules.games.poker import ranking
from croupier.rules.games.poker.state import STREETS, Hand, Play, Pot
from croupier.wire.poker import PokerCard, PokerHand, PokerHandName, PokerLogEntry, PokerMove, PokerPot

# Never change one. A view has copies, which its reader may change.
CARDS: dict[Code, PokerCard] = {code: {**face, "Code": code} for code, face in FACES.items()}


def cards(codes: Iterable[Code]) -> list[PokerCard]:
    return [CARDS[code].copy() for code in codes]


def seen(hand: Hand, index: int, viewer: PlayerId | None, showdown: bool) -> tuple[list[PokerCard], PokerHand | None]:
    """An entrant's cards and best five, as far as `viewer` may see them."""
    entrant = hand.entrants[index]
    if showdown and not entrant.folded:
        hole = hand.hole(index)
        return cards(hole), best_hand((*hole, *hand.board))
    return cards(hand.hole(index)) if entrant.seat.player == viewer else [], None


def best_hand(seven: tuple[Code, ...]) -> PokerHand:
    name, five = _best(seven)
    return {"Name": name, "Cards": cards(five)}


@lru_cache(maxsize=2048)
def _best(seven: tuple[Code, ...]) -> tuple[PokerHandName, list[Code]]:
    five = ranking.best_five(list(seven))
    return ranking.name_of(ranking.rank_of(five)), five


def pot(shown: Pot) -> PokerPot:
    return {"Coins": shown.coins, "Contenders": [*shown.contenders], "Winners": [*shown.winners]}


def log(plays: Iterable[Play]) -> list[PokerLogEntry]:
    return [
        {"Street": STREETS[play.street], "PlayerId": play.player, "Action": play.action, "Coins": play.coins}
        for play in plays
    ]


def move(play: Play) -> PokerMove:
    return {**log([play])[0], "OutOfTurn": play.out_of_turn}
