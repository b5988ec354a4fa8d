"""How an offline round begins, and what it comes to."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from croupier.arena import prompts
from croupier.rules import seeded, statistics
from croupier.rules.engine import TableEngine, open_table
from croupier.rules.frozen import Millis, PlayerId, RoundId
from croupier.rules.game import AnyGame, AnyTable
from croupier.rules.options import TableOptions
from croupier.rules.refusal import Refusal

BANKROLL = 10**9
"""Each player's balance. It is filled up again when half is gone, so that nobody's play is cut short."""

# The id of a sandbox's first table, which therefore deals the same cards.
_TABLE_ID = 1
# 1 January 2000. No time passes while bots think.
_START: Millis = 946_684_800_000
_MAX_CLOSING_CLOCKS = 100


class Played(NamedTuple):
    """A finished round. `wins` and `bets` have an entry for each seat."""

    deal: int
    wins: list[int]
    bets: list[int]
    """What `wins` are measured against: the coins bet, or in poker one big blind. See `Game.coins_bet`."""
    carries_over: bool
    """Whether the next round depends on this one, through a shoe, a point or a bet that stands."""


class Seating:
    """The players of an offline table. It is also the `Environment` of the table's engines."""

    bot_delay: Millis = 0

    def __init__(self, game: AnyGame, options: TableOptions, names: Sequence[str], seed: int | str) -> None:
        if not 0 < len(names) <= options.seats:
            raise ValueError(f"this {game.name} table seats 1 to {options.seats} bots, not {len(names)}")
        self.seed: int | str | None = seed
        self._seed = seed
        self._game = game
        self._deal = -1
        self._players = range(1, len(names) + 1)
        table = open_table(game, _TABLE_ID, "Simulation", 1, options, self)
        self._seated = self.engine(table, _START, dict.fromkeys(self._players, BANKROLL))
        try:
            if not game.can_afford(table, 0, BANKROLL // 2):
                raise ValueError(f"the stakes are too high for a bot's {BANKROLL:,} coins")
            for player, name in zip(self._players, names, strict=True):
                self._seated.sit(player, name)
        except Refusal as refusal:
            raise ValueError(f"the bots cannot sit down: {refusal}") from None

    def secret(self) -> str:
        """Only a private table's code comes from here, and offline it guards nothing."""
        return "0" * 64

    def round_id(self) -> RoundId:
        return self._deal + 2

    def engine(self, table: AnyTable, now: Millis, balances: Mapping[PlayerId, int]) -> TableEngine:
        return TableEngine(self._game, table, now, dict(balances), self, offline=True)

    def fresh(self, deal: int) -> TableEngine:
        """A table at which all have just sat down."""
        return self._seated_with(replace(self._seated.table, chance=seeded.chance(self._seed, _TABLE_ID, deal)), deal)

    def following(self, last: TableEngine, deal: int) -> TableEngine:
        """The table for the round after the one that `last` has finished."""
        table = last.table
        if self._game.duplicate:
            seated = self._seated.table
            table = replace(seated, chance=table.chance, version=table.version, last_results=table.last_results)
            return self._seated_with(table, deal)
        self._deal = deal
        balances = {player: BANKROLL if coins < BANKROLL // 2 else coins for player, coins in last.balances.items()}
        return self.engine(table, last.now, balances)

    def _seated_with(self, table: AnyTable, deal: int) -> TableEngine:
        self._deal = deal
        table = replace(table, state=self._game.state_for_deal(table, deal), coming_round=deal + 1)
        return self.engine(table, _START, self._seated.balances)

    def clear(self, engine: TableEngine) -> None:
        """To drop the bets that stand would favour those whose best chance is their first roll."""
        # These rolls must not be those of the deals that follow.
        self.seed = f"{self._seed}/closing"
        for seat in engine.table.seats:
            engine.leave(seat.player)
        for _ in range(_MAX_CLOSING_CLOCKS):
            if not (engine.table.departed and prompts.run_next_clock(engine)):
                break
        self.seed = self._seed

    def played(self, engine: TableEngine, deal: int) -> Played:
        game, table = self._game, engine.table
        wins, bets = [0] * len(self._players), [0] * len(self._players)
        for finished in engine.rounds:
            for player, win in statistics.wins(finished.results).items():
                bet = game.coins_bet(table.options, finished.record, player)
                wins[player - 1] += win
                bets[player - 1] += _staked(engine, player, finished.id) if bet is None else bet
        return Played(deal, wins, bets, bool(table.seats) and not game.duplicate and game.carries_over(table.state))


def _staked(engine: TableEngine, player: PlayerId, round_id: RoundId) -> int:
    own = [each for each in engine.transfers if each.player == player and each.round_id in (round_id, None)]
    return -sum(each.to_player for each in own if each.reason in ("Bet", "Refund"))
