"""What tells one kind of poker from another. Each kind is a file in `variants/`."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

from croupier.rules.cards import DECK, RANKS, Code
from croupier.rules.games.poker.ranking import BEST_OF_SEVEN, UNRANKED, Numbers, Ranking, name_of, numbers_of
from croupier.wire.poker import PokerHandName

Limit = Literal["no", "pot", "fixed"]


def _any_five(hole: Numbers, board: Numbers) -> Iterable[Numbers]:
    return combinations((*hole, *board), 5)


@dataclass(frozen=True, eq=False)
class Variant:
    name: str
    """The value of the option. It is stored."""
    title: str
    description: str
    phh_codes: Mapping[Limit, str]
    """For the limits at which the PHH format has this variant."""
    pokerstars_name: str
    deck: tuple[Code, ...] = DECK
    """Proofs depend on its order."""
    hole_cards: int = 2
    fives: Callable[[Numbers, Numbers], Iterable[Numbers]] = _any_five
    """Each hand that may be made of the hole cards and the board."""
    high: Ranking = BEST_OF_SEVEN
    name_of: Callable[[int], PokerHandName] = name_of
    low: Ranking | None = None
    """If there is one, the best hand that it ranks takes half of each pot."""
    limit: Limit = "no"
    """The default."""

    def best_high(self, hole: Sequence[Code], board: Sequence[Code]) -> tuple[PokerHandName, list[Code]]:
        rank, five = self._best(self.high, hole, board)
        name = self.name_of(rank)
        return name, _in_order(five, ace_low="Straight" in name and all(code[0] != "K" for code in five))

    def best_low(self, hole: Sequence[Code], board: Sequence[Code]) -> list[Code] | None:
        if self.low is None:
            return None
        rank, five = self._best(self.low, hole, board)
        return None if rank == UNRANKED else _in_order(five, ace_low=True)

    def _best(self, ranking: Ranking, hole: Sequence[Code], board: Sequence[Code]) -> tuple[int, list[Code]]:
        """Of equal fives the first is taken, which saved rounds depend on."""
        own, shared = numbers_of(hole), numbers_of(board)
        rank = ranking.of_hand(own, shared)
        five = next(five for five in self.fives(own, shared) if ranking.of_five(five) == rank)
        return rank, [DECK[number] for number in five]


def _in_order(five: list[Code], *, ace_low: bool) -> list[Code]:
    """Sets before kickers, and high before low."""
    counts = Counter(code[0] for code in five)
    order = "A" + RANKS if ace_low else RANKS
    return sorted(five, key=lambda code: (-counts[code[0]], -order.index(code[0])))
