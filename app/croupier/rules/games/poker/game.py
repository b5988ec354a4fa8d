"""No-limit Texas hold'em as a `Game`."""

from collections import Counter

from croupier.rules.fairness import Chance, Stream
from croupier.rules.frozen import Millis, PlayerId
from croupier.rules.game import Context, Game, Move, Viewer
from croupier.rules.games.poker import bot, dealer, deck, history, moves, pots, proof, view
from croupier.rules.games.poker.dealer import PokerOutcome
from croupier.rules.games.poker.options import PokerOptions
from croupier.rules.games.poker.state import Hand, PokerState, PokerTable
from croupier.rules.table import Script, Seat
from croupier.wire.common import BaseRound
from croupier.wire.poker import PokerRound, PokerView


class Poker(Game[PokerState, PokerOptions, Hand]):
    name = "poker"
    options_type = PokerOptions
    state_type = PokerState
    record_type = Hand
    round_type = PokerRound
    bot_styles = bot.STYLES
    has_hidden_information = True

    def open(self, options: PokerOptions) -> PokerState:
        return PokerState()

    def commit(self, secret: str) -> str:
        return deck.commit(secret)

    def check_script(self, options: PokerOptions, script: Script) -> None:
        deck.check_script(script)

    def sit(self, table: PokerTable, seat: Seat, buy_in: int | None, context: Context) -> PokerOutcome:
        return dealer.sit(table, seat, buy_in, context)

    def leave(self, table: PokerTable, seat: Seat, context: Context) -> PokerOutcome:
        return dealer.leave(table, seat, context)

    def apply(self, table: PokerTable, seat: Seat, move: Move, context: Context) -> PokerOutcome:
        return moves.apply(table, seat.player, move, context)

    def alarm(self, table: PokerTable) -> Millis | None:
        return dealer.alarm(table)

    def tick(self, table: PokerTable, context: Context) -> PokerOutcome:
        return dealer.tick(table, context)

    def stakes(self, state: PokerState) -> dict[PlayerId, int]:
        stakes = Counter({stack.player: stack.coins for stack in state.stacks})
        if hand := state.live_hand:
            for entrant in hand.entrants:
                if not entrant.left:
                    stakes[entrant.seat.player] += entrant.behind
                if pots.may_yet_win(hand, entrant):
                    stakes[entrant.seat.player] += entrant.put_in
        return dict(stakes)

    def coins(self, state: PokerState) -> int:
        entrants = state.live_hand.entrants if state.live_hand else ()
        in_hand = sum(entrant.put_in if entrant.left else entrant.brought for entrant in entrants)
        return in_hand + sum(stack.coins for stack in state.stacks)

    def in_play(self, state: PokerState, player: PlayerId) -> bool:
        entrants = state.live_hand.entrants if state.live_hand else ()
        return any(entrant.seat.player == player and not entrant.folded for entrant in entrants)

    def mid_round(self, state: PokerState) -> bool:
        return state.live_hand is not None

    def view(self, table: PokerTable, viewer: Viewer | None, paused: Millis) -> PokerView:
        return view.view(table, viewer, paused)

    def can_afford(self, table: PokerTable, player: PlayerId, balance: int) -> bool:
        return balance >= table.options.min_buy_in or self.stakes(table.state).get(player, 0) > 0

    def bot_move(self, style: str, view: PokerView, rng: Stream) -> Move | None:
        return bot.decide(style, view, rng)

    def round_view(
        self, base: BaseRound, options: PokerOptions, record: Hand, viewer: PlayerId | None, shoe: Chance | None
    ) -> PokerRound:
        return history.round_view(base, options, record, viewer)

    def verify(self, shown: PokerRound) -> list[str]:
        return proof.verify(shown)


POKER = Poker()
