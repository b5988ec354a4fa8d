"""Who plays whom, and which deals. The work is cut into sessions in a way that no number of cores changes."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from croupier.arena import loop
from croupier.arena.choices import find_game, read_options
from croupier.arena.programs.entrants import Entrant, read_entrants
from croupier.arena.table import OfflineTable
from croupier.rules.fairness import Stream, shuffled
from croupier.rules.game import AnyGame
from croupier.rules.options import TableOptions
from croupier.rules.seeded import read_seed

MAX_BOTS = 200
_DUPLICATE_BLOCK = 250
_MOST_LARGE_TABLES = 500


class Session(NamedTuple):
    """One table's play of one block of deals, in every seating, by processes that are started for it."""

    table: int
    bots: tuple[int, ...]
    """Places in the list of entrants, in the order of the first seating."""
    deals: range


@dataclass(frozen=True)
class Plan:
    game: AnyGame
    entrants: Sequence[Entrant]
    options: TableOptions
    seed: int | str
    seats: int
    deals: int

    @cached_property
    def tables(self) -> list[tuple[int, ...]]:
        """Every group of bots. Where those are too many, a draw that seats each bot equally often."""
        count = len(self.entrants)
        if self.seats <= 2 or math.comb(count, self.seats) <= _MOST_LARGE_TABLES:
            return list(combinations(range(count), self.seats))
        stream = Stream(str(self.seed), "tables")
        rings = [2 * list(shuffled(range(count), stream)) for _ in range(_MOST_LARGE_TABLES // count)]
        return [tuple(sorted(ring[first : first + self.seats])) for ring in rings for first in range(count)]

    @property
    def rounds(self) -> int:
        """At all tables together."""
        return len(self.tables) * self.deals * self.seats

    @property
    def block(self) -> int:
        return _DUPLICATE_BLOCK if self.game.duplicate else loop.BLOCK

    def sessions(self) -> Iterator[Session]:
        """All tables play a block before any plays the next, so a match that is stopped is as even as it can be."""
        for first in range(0, self.deals, self.block):
            deals = range(first, min(first + self.block, self.deals))
            for table, bots in enumerate(self.tables):
                if self.seats > 2:
                    # Seatings only rotate, and nobody should always sit behind the same neighbour.
                    bots = tuple(shuffled(bots, Stream(str(self.seed), f"seats/{table}/{first}")))
                yield Session(table, bots, deals)

    def new_table(self) -> OfflineTable:
        """Its views do not tell a bot whom it plays."""
        return OfflineTable(self.game, self.options, [f"Player {n + 1}" for n in range(self.seats)], self.seed)


def make_plan(
    game: str, bots: Sequence[str], rounds: int, seed: int | str, seats: int | None, options: Mapping[str, object]
) -> Plan:
    """`rounds` is for each table, and is rounded up to whole deals. Raises `ValueError`."""
    rules = find_game(game)
    if len(bots) > MAX_BOTS:
        raise ValueError(f"a match takes at most {MAX_BOTS} bots")
    entrants = read_entrants(rules, bots)
    if not rules.duplicate:
        if seats not in (None, 1):
            raise ValueError(f"in {rules.name} each bot plays alone, on the same deals, so --seats can only be 1")
    elif len(bots) < 2:
        example = f", such as house:{next(iter(rules.bots))}" if rules.bots else ""
        raise ValueError(f"a match of {rules.name} needs a second bot{example}")
    elif seats is not None and not 2 <= seats <= len(bots):
        raise ValueError(f"--seats must be from 2 to the number of bots, which is {len(bots)}")
    seats = seats or (2 if rules.duplicate else 1)
    plan = Plan(rules, entrants, read_options(rules, options, seats), read_seed(seed), seats, -(-rounds // seats))
    plan.new_table()
    return plan
