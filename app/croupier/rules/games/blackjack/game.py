"""Blackjack as a `Game`."""

from croupier.rules.cards import FACES
from croupier.rules.fairness import Chance, Stream
from croupier.rules.frozen import Millis, PlayerId
from croupier.rules.game import Context, Game, Move, Outcome, Viewer
from croupier.rules.games.blackjack import bot, flow, history, proof
from croupier.rules.games.blackjack.flow import BlackjackTable
from croupier.rules.games.blackjack.legality import HAND_MOVES
from croupier.rules.games.blackjack.options import BlackjackOptions
from croupier.rules.games.blackjack.state import Record, State
from croupier.rules.games.blackjack.view import show_table
from croupier.rules.refusal import Refusal
from croupier.rules.table import Script, Seat
from croupier.wire.blackjack import BlackjackRound, BlackjackView
from croupier.wire.common import BaseRound


class Blackjack(Game[State, BlackjackOptions, Record]):
    name = "blackjack"
    options_type = BlackjackOptions
    state_type = State
    record_type = Record
    round_type = BlackjackRound
    bot_styles = ("basic",)

    def open(self, options: BlackjackOptions) -> State:
        return State()

    def check_script(self, options: BlackjackOptions, script: Script) -> None:
        if len(script) > proof.MAX_CARDS or not all(code in FACES for code in script):
            raise Refusal("bad_script", f"A blackjack script is at most {proof.MAX_CARDS} cards, such as As or Td")

    def sit(self, table: BlackjackTable, seat: Seat, buy_in: int | None, context: Context) -> Outcome[State]:
        return Outcome(table.state)

    def leave(self, table: BlackjackTable, seat: Seat, context: Context) -> Outcome[State]:
        return flow.leave(table, seat.player, context.now)

    def apply(self, table: BlackjackTable, seat: Seat, move: Move, context: Context) -> Outcome[State]:
        if move.action == "bet":
            return flow.bet(table, seat.player, move.coins or 0, context)
        if move.action not in HAND_MOVES:
            raise Refusal("unknown_move", f"Blackjack's moves are bet, {', '.join(HAND_MOVES)}")
        return flow.move(table, seat.player, HAND_MOVES[move.action], context)

    def alarm(self, table: BlackjackTable) -> Millis | None:
        return flow.alarm(table)

    def tick(self, table: BlackjackTable, context: Context) -> Outcome[State]:
        return flow.tick(table, context.now)

    def stakes(self, state: State) -> dict[PlayerId, int]:
        return {spot.player: spot.staked for spot in state.play.spots} if state.play else dict(state.bets)

    def mid_round(self, state: State) -> bool:
        return state.play is not None

    def view(self, table: BlackjackTable, viewer: Viewer | None, paused: Millis) -> BlackjackView:
        return show_table(table, viewer, paused)

    def can_afford(self, table: BlackjackTable, player: PlayerId, balance: int) -> bool:
        return balance >= table.options.min_bet

    def bot_move(self, style: str, view: BlackjackView, rng: Stream) -> Move | None:
        return bot.basic_move(view)

    def round_view(
        self, base: BaseRound, options: BlackjackOptions, record: Record, viewer: PlayerId | None, shoe: Chance | None
    ) -> BlackjackRound:
        return history.round_view(base, options, record, shoe)

    def verify(self, shown: BlackjackRound) -> list[str]:
        return proof.verify(shown)


BLACKJACK = Blackjack()
