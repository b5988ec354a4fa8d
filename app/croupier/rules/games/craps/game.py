"""Craps as a `Game`."""

from croupier.rules.fairness import Chance, Stream
from croupier.rules.frozen import Millis, PlayerId
from croupier.rules.game import Context, Game, Move, Outcome, Viewer
from croupier.rules.games.craps import bot, clocks, history, moves, proof, rolling, view
from croupier.rules.games.craps.options import CrapsOptions
from croupier.rules.games.craps.state import CrapsRecord, CrapsState, CrapsTable
from croupier.rules.table import Script, Seat
from croupier.wire.common import BaseRound
from croupier.wire.craps import CrapsRound, CrapsView


class Craps(Game[CrapsState, CrapsOptions, CrapsRecord]):
    name = "craps"
    options_type = CrapsOptions
    state_type = CrapsState
    record_type = CrapsRecord
    round_type = CrapsRound
    bot_styles = ("passLine",)
    throws_dice = True

    def open(self, options: CrapsOptions) -> CrapsState:
        return CrapsState()

    def check_script(self, options: CrapsOptions, script: Script) -> None:
        rolling.check_script(script)

    def sit(self, table: CrapsTable, seat: Seat, buy_in: int | None, context: Context) -> Outcome[CrapsState]:
        return clocks.wind(table, moves.sit(table, seat, context.now), context)

    def leave(self, table: CrapsTable, seat: Seat, context: Context) -> Outcome[CrapsState]:
        return clocks.wind(table, moves.leave(table, seat, context.now), context)

    def apply(self, table: CrapsTable, seat: Seat, move: Move, context: Context) -> Outcome[CrapsState]:
        return clocks.wind(table, moves.apply(table, seat, move, context), context)

    def alarm(self, table: CrapsTable) -> Millis | None:
        return clocks.alarm(table)

    def tick(self, table: CrapsTable, context: Context) -> Outcome[CrapsState]:
        return clocks.tick(table, context)

    def stakes(self, state: CrapsState) -> dict[PlayerId, int]:
        return {bettor.player: sum(bet.coins for bet in bettor.bets) for bettor in state.bettors if bettor.bets}

    def mid_round(self, state: CrapsState) -> bool:
        """A roll starts and ends in one step."""
        return False

    def view(self, table: CrapsTable, viewer: Viewer | None, paused: Millis) -> CrapsView:
        return view.view(table, viewer, paused)

    def can_afford(self, table: CrapsTable, player: PlayerId, balance: int) -> bool:
        return balance >= table.options.min_bet

    def bot_move(self, style: str, view: CrapsView, rng: Stream) -> Move | None:
        return bot.pass_line(view)

    def round_view(
        self, base: BaseRound, options: CrapsOptions, record: CrapsRecord, viewer: PlayerId | None, shoe: Chance | None
    ) -> CrapsRound:
        return history.round_view(base, options, record)

    def verify(self, shown: CrapsRound) -> list[str]:
        return proof.verify(shown)


CRAPS = Craps()
