"""Craps as a `Game`."""

from collections import Counter
from types import MappingProxyType
from typing import Annotated

from pydantic import Field

from croupier.rules.fairness import Chance
from croupier.rules.frozen import Millis, PlayerId
from croupier.rules.game import Context, Figure, Game, Outcome, Viewer
from croupier.rules.games.craps import bot, clocks, history, live_bot, moves, proof, statistics, view
from croupier.rules.games.craps.options import CrapsOptions
from croupier.rules.games.craps.state import CrapsRecord, CrapsState, CrapsTable
from croupier.rules.moves import Move, move
from croupier.rules.scripts import ScriptFormat
from croupier.rules.table import Seat
from croupier.rules.values import WHOLE, Coins, Count, Id
from croupier.wire.common import BaseRound
from croupier.wire.craps import BetKind, CrapsRound, CrapsView

Die = Annotated[int, Field(ge=1, le=6), WHOLE]
On = Annotated[BetKind, Field(description="The kind of bet.")]
Number = Annotated[Count | None, Field(description="The box number, or a hop's dice, such as 25.")]
Working = Annotated[
    bool | None,
    Field(
        description="Whether a place, buy or come odds bet works on a come-out. Left out, a standing bet is as it was."
    ),
]
NextShooter = Annotated[Id | None, Field(description="A player's id; by default the next seat's.")]


class Craps(Game[CrapsState, CrapsOptions, CrapsRecord]):
    name = "craps"
    title = "Craps"
    description = "The whole layout, from the pass line to the fire bet. You have the dice."
    options_type = CrapsOptions
    state_type = CrapsState
    record_type = CrapsRecord
    view_type = CrapsView
    round_type = CrapsRound
    opening_moves = ("roll",)
    script = ScriptFormat("Dice", Annotated[list[Die], Field(min_length=2, max_length=2)])
    bots = MappingProxyType({"passLine": bot.pass_line})
    page = ("croupier", "web/js/games/craps")
    example = ((1, Move("bet", 10)), (1, Move("roll")))
    offline_options = MappingProxyType({"betSeconds": 0})

    def open(self, options: CrapsOptions) -> CrapsState:
        return CrapsState()

    def sit(self, table: CrapsTable, seat: Seat, context: Context) -> Outcome[CrapsState]:
        """Takes the lowest free seat. The first player to sit shoots."""
        return clocks.wind(table, moves.sit(table, seat, context.now), context)

    def leave(self, table: CrapsTable, seat: Seat, context: Context) -> Outcome[CrapsState]:
        return clocks.wind(table, moves.leave(table, seat, context.now), context)

    def send_away(self, table: CrapsTable, seat: Seat, context: Context) -> Outcome[CrapsState]:
        return clocks.wind(table, moves.leave(table, seat, context.now, willingly=False), context)

    @move("bet/{coins}")
    def bet(
        self,
        table: CrapsTable,
        seat: Seat,
        context: Context,
        coins: Coins,
        on: On = "pass",
        number: Number = None,
        working: Working = None,
    ) -> Outcome[CrapsState]:
        """Places a bet, or adds to the same one."""
        return clocks.wind(
            table, moves.bet(table, seat.player, coins, on, number, working, context.balances[seat.player]), context
        )

    @move("remove/{betid}")
    def remove(self, table: CrapsTable, seat: Seat, context: Context, betid: Id) -> Outcome[CrapsState]:
        """Takes a bet down, with any odds on it."""
        return clocks.wind(table, moves.remove(table, seat.player, betid), context)

    @move("passDice")
    def pass_dice(self, table: CrapsTable, seat: Seat, context: Context, to: NextShooter = None) -> Outcome[CrapsState]:
        """Hands the dice on."""
        return clocks.wind(table, moves.pass_dice(table, seat, to, context.now), context)

    @move("roll")
    def roll(self, table: CrapsTable, seat: Seat, context: Context) -> Outcome[CrapsState]:
        """Throws the dice. Only for the shooter, who needs a line bet for a come-out."""
        return clocks.wind(table, moves.throw(table, seat.player, context.now), context)

    def alarm(self, table: CrapsTable) -> Millis | None:
        return clocks.alarm(table)

    def tick(self, table: CrapsTable, context: Context) -> Outcome[CrapsState]:
        return clocks.tick(table, context)

    def stakes(self, state: CrapsState) -> dict[PlayerId, int]:
        return {bettor.player: sum(bet.coins for bet in bettor.bets) for bettor in state.bettors if bettor.bets}

    def coins(self, state: CrapsState) -> int:
        return sum([bet.coins for bettor in state.bettors for bet in bettor.bets])

    def in_play(self, state: CrapsState, player: PlayerId) -> bool:
        return bool(state.bets_of(player))

    def counters(self, options: CrapsOptions, record: CrapsRecord, player: PlayerId) -> dict[str, int]:
        return statistics.counters(record, player)

    def figures(self, sums: Counter[str]) -> list[Figure]:
        return statistics.figures(sums)

    def coins_bet(self, options: CrapsOptions, record: CrapsRecord, player: PlayerId) -> int:
        """A bet counts when it wins or loses, however many rolls it has stood."""
        return statistics.counters(record, player)["bet"]

    def carries_over(self, state: CrapsState) -> bool:
        return state.point is not None or bool(self.stakes(state))

    def has_stake(self, view: CrapsView) -> bool:
        return live_bot.has_stake(view)

    def upkeep(self, view: CrapsView, options: CrapsOptions) -> Move | None:
        return live_bot.upkeep(view)

    def holds_up(self, view: CrapsView) -> bool:
        return live_bot.cannot_come_out(view)

    def view(self, table: CrapsTable, viewer: Viewer | None, paused: Millis) -> CrapsView:
        return view.view(table, viewer, paused)

    def can_afford(self, table: CrapsTable, player: PlayerId, balance: int) -> bool:
        return balance >= table.options.min_bet

    def round_view(
        self, base: BaseRound, options: CrapsOptions, record: CrapsRecord, viewer: PlayerId | None, shoe: Chance | None
    ) -> CrapsRound:
        return history.round_view(base, options, record)

    def verify(self, shown: CrapsRound) -> list[str]:
        return proof.verify(shown)


CRAPS = Craps()
