"""Blackjack as a `Game`."""

from collections import Counter
from types import MappingProxyType

from croupier.rules.fairness import Chance
from croupier.rules.frozen import Millis, PlayerId
from croupier.rules.game import Context, Figure, Game, Outcome, Viewer
from croupier.rules.games.blackjack import bot, flow, history, live_bot, proof, statistics
from croupier.rules.games.blackjack.flow import BlackjackTable
from croupier.rules.games.blackjack.legality import is_awaited
from croupier.rules.games.blackjack.options import BlackjackOptions
from croupier.rules.games.blackjack.state import Record, State
from croupier.rules.games.blackjack.view import show_table
from croupier.rules.moves import Move, Reply, move
from croupier.rules.refusal import Refusal
from croupier.rules.scripts import CARD_SCRIPT
from croupier.rules.table import Script, Seat
from croupier.rules.values import Coins
from croupier.wire.blackjack import BlackjackRound, BlackjackView
from croupier.wire.common import BaseRound


class Blackjack(Game[State, BlackjackOptions, Record]):
    name = "blackjack"
    title = "Blackjack"
    description = "Get closer to 21 than the dealer. Split, double, insure or surrender."
    options_type = BlackjackOptions
    state_type = State
    record_type = Record
    view_type = BlackjackView
    round_type = BlackjackRound
    opening_moves = ("bet",)
    script = CARD_SCRIPT
    bots = MappingProxyType({"basic": bot.basic_move})
    page = ("croupier", "web/js/games/blackjack")
    example = ((1, Move("bet", 10)), (1, Move("stand")))
    # The Black Jack API fixes these, and the replies of the moves that it has.
    route_prefix = ""
    join_reply = Reply.STATUS

    def open(self, options: BlackjackOptions) -> State:
        return State()

    def drop_secrets(self, state: State) -> Outcome[State]:
        return flow.retire_shoe(state)

    def check_script(self, options: BlackjackOptions, script: Script) -> None:
        if len(script) > proof.MAX_CARDS:
            raise Refusal("bad_script", f"A blackjack script is at most {proof.MAX_CARDS} cards, such as As or Td")

    def leave(self, table: BlackjackTable, seat: Seat, context: Context) -> Outcome[State]:
        return flow.leave(table, seat.player, context.now)

    @move("bet/{coins}", Reply.STATUS_AND_ERROR)
    def bet(self, table: BlackjackTable, seat: Seat, context: Context, coins: Coins) -> Outcome[State]:
        """Bets on the coming round. Cards are dealt once all seated have bet, or `betSeconds` after the first bet."""
        return flow.bet(table, seat.player, coins, context)

    @move("hit", Reply.CARD)
    def hit(self, table: BlackjackTable, seat: Seat, context: Context) -> Outcome[State]:
        """Draws a card."""
        return flow.move(table, seat.player, "hit", context)

    @move("stand", Reply.STATUS)
    def stand(self, table: BlackjackTable, seat: Seat, context: Context) -> Outcome[State]:
        """Ends the hand. Succeeds and does nothing if it has already ended."""
        return flow.move(table, seat.player, "stand", context)

    @move("double", Reply.CARD)
    def double(self, table: BlackjackTable, seat: Seat, context: Context) -> Outcome[State]:
        """Doubles the bet on two cards, and draws exactly one more."""
        return flow.move(table, seat.player, "double", context)

    @move("split")
    def split(self, table: BlackjackTable, seat: Seat, context: Context) -> Outcome[State]:
        """Splits two cards of equal value, up to four hands."""
        return flow.move(table, seat.player, "split", context)

    @move("insurance")
    def insurance(self, table: BlackjackTable, seat: Seat, context: Context) -> Outcome[State]:
        """Against an ace, before a first move: costs half the bet, and pays 2:1 on a natural."""
        return flow.move(table, seat.player, "insurance", context)

    @move("noInsurance")
    def no_insurance(self, table: BlackjackTable, seat: Seat, context: Context) -> Outcome[State]:
        """Against an ace at a table with `peek`: declines insurance. The dealer peeks once all have answered."""
        return flow.move(table, seat.player, "noInsurance", context)

    @move("surrender")
    def surrender(self, table: BlackjackTable, seat: Seat, context: Context) -> Outcome[State]:
        """As a first move: gives up the hand for half the bet."""
        return flow.move(table, seat.player, "surrender", context)

    def alarm(self, table: BlackjackTable) -> Millis | None:
        return flow.alarm(table)

    def tick(self, table: BlackjackTable, context: Context) -> Outcome[State]:
        return flow.tick(table, context.now)

    def stakes(self, state: State) -> dict[PlayerId, int]:
        return {spot.player: spot.staked for spot in state.play.spots} if state.play else dict(state.bets)

    def mid_round(self, state: State) -> bool:
        return state.play is not None

    def counters(self, options: BlackjackOptions, record: Record, player: PlayerId) -> dict[str, int]:
        return statistics.counters(record, player)

    def figures(self, sums: Counter[str]) -> list[Figure]:
        return statistics.figures(sums)

    def turn(self, table: BlackjackTable) -> tuple[PlayerId, Move] | None:
        play = table.state.play
        spot = next((spot for spot in play.spots if is_awaited(play, spot)), None) if play else None
        return (spot.player, Move("noInsurance" if spot.deciding else "stand")) if spot else None

    def coins_bet(self, options: BlackjackOptions, record: Record, player: PlayerId) -> int:
        """The opening bet, against which a house edge is quoted."""
        return statistics.counters(record, player)["bet"]

    def carries_over(self, state: State) -> bool:
        return state.shoe is not None

    def default_move(self, view: BlackjackView) -> Move | None:
        return live_bot.default_move(view)

    def has_stake(self, view: BlackjackView) -> bool:
        return live_bot.has_stake(view)

    def holds_up(self, view: BlackjackView) -> bool:
        return view["Phase"] == "Betting" and view["Deadline"] is None

    def view(self, table: BlackjackTable, viewer: Viewer | None, paused: Millis) -> BlackjackView:
        return show_table(table, viewer, paused)

    def can_afford(self, table: BlackjackTable, player: PlayerId, balance: int) -> bool:
        return balance >= table.options.min_bet

    def round_view(
        self, base: BaseRound, options: BlackjackOptions, record: Record, viewer: PlayerId | None, shoe: Chance | None
    ) -> BlackjackRound:
        return history.round_view(base, options, record, shoe)

    def verify(self, shown: BlackjackRound) -> list[str]:
        return proof.verify(shown)


BLACKJACK = Blackjack()
