"""Poker as a `Game`."""

from collections import Counter
from types import MappingProxyType
from typing import Annotated

from pydantic import Field

from croupier.rules.fairness import Chance
from croupier.rules.frozen import Millis, PlayerId
from croupier.rules.game import Context, Export, Figure, Game, Result, Round, TableExport, Viewer
from croupier.rules.games.poker import (
    clocks,
    dealer,
    deck,
    forfeits,
    history,
    moves,
    pots,
    proof,
    seating,
    stacks,
    statistics,
    view,
)
from croupier.rules.games.poker.bots import live, simple, strong
from croupier.rules.games.poker.dealer import PokerOutcome
from croupier.rules.games.poker.exports import files, phh
from croupier.rules.games.poker.options import PokerOptions
from croupier.rules.games.poker.state import Hand, PokerState, PokerTable
from croupier.rules.moves import Move, move
from croupier.rules.scripts import CARD_SCRIPT
from croupier.rules.table import Script, Seat
from croupier.rules.values import Coins
from croupier.wire.common import BaseRound
from croupier.wire.poker import PokerRound, PokerView

BuyIn = Annotated[Coins | None, Field(description="By default 100 big blinds, within the limits and the balance.")]

_DEFAULT_MOVES = {action: Move(action) for action in ("check", "fold")}
_PHH = Export(
    phh.to_phh,
    "A finished hand in the PHH format, with `??` for cards that the caller did not see.",
    'variant = "NT"\nantes = [0, 0]\n',
)


class Poker(Game[PokerState, PokerOptions, Hand]):
    name = "poker"
    title = "Poker"
    description = "Hold’em, Omaha and more, for up to ten. Rivals can’t see your cards."
    options_type = PokerOptions
    state_type = PokerState
    record_type = Hand
    view_type = PokerView
    round_type = PokerRound
    has_hidden_information = True
    opening_moves = ("deal",)
    script = CARD_SCRIPT
    bots = MappingProxyType({"default": simple.default, "caller": simple.caller, "strong": strong.strong})
    exports = MappingProxyType({"phh": _PHH})
    table_exports = MappingProxyType(
        {"phhs": TableExport(files.phhs_entry, "phhs"), "pokerstars": TableExport(files.pokerstars_entry, "txt")}
    )
    page = ("croupier", "web/js/games/poker")
    example = ((2, Move("deal")),)
    duplicate = True
    unit = "bb/100"
    shares_view_parts = False
    has_tournaments = True

    def open(self, options: PokerOptions) -> PokerState:
        return PokerState()

    def commit(self, options: PokerOptions, secret: str) -> str:
        return deck.commit(secret, options.kind.deck)

    def check_script(self, options: PokerOptions, script: Script) -> None:
        deck.check_script(script, options.kind.deck)

    def sit(self, table: PokerTable, seat: Seat, context: Context, buy_in: BuyIn = None) -> PokerOutcome:
        """Takes the lowest free seat, and moves the buy-in from the balance to a stack."""
        return seating.buy_in(table, seat, buy_in, context)

    def leave(self, table: PokerTable, seat: Seat, context: Context) -> PokerOutcome:
        return seating.leave(table, seat, context)

    @move("deal")
    def deal(self, table: PokerTable, seat: Seat, context: Context) -> PokerOutcome:
        """Starts a hand, once two players are ready."""
        return moves.deal(table, seat.player, context)

    @move("check")
    def check(self, table: PokerTable, seat: Seat, context: Context) -> PokerOutcome:
        """Passes, with nothing to call."""
        return moves.play(table, seat.player, "check", None, context)

    @move("call")
    def call(self, table: PokerTable, seat: Seat, context: Context) -> PokerOutcome:
        """Matches the current bet; with nothing to call, checks."""
        return moves.play(table, seat.player, "call", None, context)

    @move("bet/{coins}")
    def bet(self, table: PokerTable, seat: Seat, context: Context, coins: Coins) -> PokerOutcome:
        """Bets or raises to `coins` in all for this street."""
        return moves.play(table, seat.player, "bet", coins, context)

    @move("raise/{coins}")
    def raise_to(self, table: PokerTable, seat: Seat, context: Context, coins: Coins) -> PokerOutcome:
        """The same move as `bet`."""
        return moves.play(table, seat.player, "raise", coins, context)

    @move("allIn")
    def all_in(self, table: PokerTable, seat: Seat, context: Context) -> PokerOutcome:
        """Puts the whole stack in, if the limit allows it."""
        return moves.play(table, seat.player, "allIn", None, context)

    @move("fold")
    def fold(self, table: PokerTable, seat: Seat, context: Context) -> PokerOutcome:
        """Gives up the hand."""
        return moves.play(table, seat.player, "fold", None, context)

    @move("show")
    def show(self, table: PokerTable, seat: Seat, context: Context) -> PokerOutcome:
        """With `showdown=muck`, turns the player's own cards up after the hand."""
        return moves.show(table, seat.player)

    @move("sitOut")
    def sit_out(self, table: PokerTable, seat: Seat, context: Context) -> PokerOutcome:
        """Keeps the seat, but is dealt no more hands. In a tournament, each hand is dealt and folded."""
        return moves.sit_out(table, seat.player, True, context)

    @move("sitIn")
    def sit_in(self, table: PokerTable, seat: Seat, context: Context) -> PokerOutcome:
        """Is dealt in again."""
        return moves.sit_out(table, seat.player, False, context)

    @move("topUp/{coins}")
    def top_up(self, table: PokerTable, seat: Seat, context: Context, coins: Coins) -> PokerOutcome:
        """Adds to the stack, between the player's hands."""
        return moves.top_up(table, seat.player, coins, context)

    def set_away(self, table: PokerTable, seat: Seat, away: bool, context: Context) -> PokerOutcome:
        return moves.sit_out(table, seat.player, away, context)

    def may_move(self, table: PokerTable) -> tuple[Seat, ...]:
        hand = table.state.hand
        return () if hand is None or hand.turn is None else (hand.entrants[hand.turn].seat,)

    def alarm(self, table: PokerTable) -> Millis | None:
        return clocks.alarm(table)

    def tick(self, table: PokerTable, context: Context) -> PokerOutcome:
        return clocks.tick(table, context)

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
        coins, hand = 0, state.hand
        for stack in state.stacks:
            coins += stack.coins
        if hand is not None and hand.turn is not None:
            for entrant in hand.entrants:
                coins += entrant.put_in if entrant.left else entrant.brought
        return coins

    def table_shares(self, state: PokerState) -> dict[PlayerId, int]:
        shares = Counter({stack.player: stack.coins for stack in state.stacks})
        for entrant in state.live_hand.entrants if state.live_hand else ():
            shares[entrant.seat.player] += entrant.put_in if entrant.left else entrant.brought
        return shares

    def in_play(self, state: PokerState, player: PlayerId) -> bool:
        hand = state.live_hand
        return hand is not None and player in [entrant.seat.player for entrant in hand.entrants if not entrant.folded]

    def mid_round(self, state: PokerState) -> bool:
        return state.live_hand is not None

    def kept_waiting(self, table: PokerTable) -> tuple[PlayerId, ...]:
        ready = [stack.player for stack in stacks.ready(table.options, table.state)]
        if hand := table.state.live_hand:
            return (*ready, *[entrant.seat.player for entrant in hand.entrants])
        return tuple(ready) if len(ready) == 1 else ()

    def ranked_results(self, table: PokerTable, finished: Round[Hand]) -> tuple[Result, ...]:
        if any(result.seat.bot_style for result in finished.results):
            return ()
        return forfeits.deducted(finished, table.left_in_play) if table.left_in_play else finished.results

    def counters(self, options: PokerOptions, record: Hand, player: PlayerId) -> dict[str, int]:
        return statistics.counters(record, player, options.big_blind)

    def figures(self, sums: Counter[str]) -> list[Figure]:
        return statistics.figures(sums)

    def turn(self, table: PokerTable) -> tuple[PlayerId, Move] | None:
        hand = table.state.hand
        if hand is None or hand.turn is None:
            return None
        entrant = hand.entrants[hand.turn]
        return entrant.seat.player, _DEFAULT_MOVES[clocks.default_action(hand, entrant)]

    def coins_bet(self, options: PokerOptions, record: Hand, player: PlayerId) -> int:
        return options.big_blind

    def state_for_deal(self, table: PokerTable, deal: int) -> PokerState:
        return dealer.with_button_moved(table, deal)

    def default_move(self, view: PokerView) -> Move | None:
        return live.default_move(view)

    def may_choose(self, view: PokerView) -> bool:
        return False

    def has_stake(self, view: PokerView) -> bool:
        return live.has_stake(view)

    def upkeep(self, view: PokerView, options: PokerOptions) -> Move | None:
        return live.upkeep(view, options)

    def holds_up(self, view: PokerView) -> bool:
        return False

    def view(self, table: PokerTable, viewer: Viewer | None, paused: Millis) -> PokerView:
        return view.view(table, viewer, paused)

    def can_afford(self, table: PokerTable, player: PlayerId, balance: int) -> bool:
        return balance >= table.options.min_buy_in or self.stakes(table.state).get(player, 0) > 0

    def round_view(
        self, base: BaseRound, options: PokerOptions, record: Hand, viewer: PlayerId | None, shoe: Chance | None
    ) -> PokerRound:
        return history.round_view(base, options, record, viewer)

    def verify(self, shown: PokerRound) -> list[str]:
        return proof.verify(shown)


POKER = Poker()
