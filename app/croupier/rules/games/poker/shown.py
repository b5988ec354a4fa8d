"""What views and history both show of a hand. Hole cards reach an answer through `seen` alone."""

from collections.abc import Iterable
from functools import lru_cache

from croupier.rules.cards import FACES, Code
from croupier.rules.frozen import PlayerId
from croupier.rules.games.poker.state import STREETS, Hand, Play, Pot
from croupier.rules.games.poker.variant import Variant
from croupier.wire.poker import PokerCard, PokerHandName, PokerHolding, PokerLogEntry, PokerMove, PokerPot

# Never change one. A view has copies, which its reader may change.
CARDS: dict[Code, PokerCard] = {code: {**face, "Code": code} for code, face in FACES.items()}


def cards(codes: Iterable[Code]) -> list[PokerCard]:
    return [CARDS[code].copy() for code in codes]


def seen(hand: Hand, index: int, viewer: PlayerId | None, showdown: bool) -> PokerHolding:
    """An entrant's cards and what they make, as far as `viewer` may see them."""
    entrant = hand.entrants[index]
    if showdown and not (entrant.folded or entrant.mucked):
        return at_showdown(hand.kind, tuple(hand.hole(index)), tuple(hand.board))
    is_visible = entrant.showed or entrant.seat.player == viewer
    holding: PokerHolding = {"Cards": cards(hand.hole(index)) if is_visible else [], "Hand": None}
    if entrant.mucked:
        holding["Mucked"] = True
    if entrant.showed:
        holding["Showed"] = True
    return holding


def at_showdown(variant: Variant, hole: tuple[Code, ...], board: tuple[Code, ...]) -> PokerHolding:
    name, five, low = _best(variant, hole, board)
    holding: PokerHolding = {"Cards": cards(hole), "Hand": {"Name": name, "Cards": cards(five)}}
    if low:
        holding["Low"] = cards(low)
    return holding


@lru_cache(maxsize=2048)
def _best(
    variant: Variant, hole: tuple[Code, ...], board: tuple[Code, ...]
) -> tuple[PokerHandName, list[Code], list[Code] | None]:
    return *variant.best_high(hole, board), variant.best_low(hole, board)


def pot(shown: Pot) -> PokerPot:
    parts: PokerPot = {"Coins": shown.coins, "Contenders": [*shown.contenders], "Winners": [*shown.winners]}
    if shown.halves:
        parts["HighWinners"], parts["LowWinners"] = map(list, shown.halves)
    return parts


def log(plays: Iterable[Play]) -> list[PokerLogEntry]:
    return [
        {"Street": STREETS[play.street], "PlayerId": play.player, "Action": play.action, "Coins": play.coins}
        for play in plays
    ]


def move(play: Play) -> PokerMove:
    return {**log([play])[0], "OutOfTurn": play.out_of_turn}
