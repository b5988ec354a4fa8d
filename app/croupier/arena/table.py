"""A table of any game that is played offline, one decision at a time. It keeps nothing of earlier rounds.

    table = OfflineTable(game, options, ["Ann", "Bob"], seed=7)
    table.start(deal=0)
    while table.to_act is not None:
        try:
            table.play(decide(table.view(table.to_act)))
        except Refusal:
            table.play_default()
    print(table.played.wins)

A `seat` is an index into the names. In views, that player's `Id` and `Seat` are one more.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import msgspec

from croupier.arena import prompts
from croupier.arena.choices import HouseStyle
from croupier.arena.decisions import read_move
from croupier.arena.rounds import BANKROLL, Played, Seating
from croupier.rules import seeded
from croupier.rules.engine import TableEngine
from croupier.rules.fairness import Stream
from croupier.rules.game import AnyGame, Viewer
from croupier.rules.invariants import BrokenGame
from croupier.rules.moves import Move
from croupier.rules.options import TableOptions
from croupier.rules.refusal import Refusal
from croupier.rules.views import base_round, table_view

MAX_MOVES_IN_A_ROW = 100
MAX_MOVES_IN_A_ROUND = 5000

_encode, _decode = msgspec.json.Encoder().encode, msgspec.json.Decoder().decode


class OfflineTable:
    """In a round, a player whose turn it is must move. Before one, each seat in turn moves until it passes with None,
    or asks for the roll or spin, which is made once all are ready. If the round cannot start then, a seat is made to
    place the least bet, and is listed in `forced`.
    """

    def __init__(self, game: AnyGame, options: TableOptions, names: Sequence[str], seed: int | str = 0) -> None:
        """`options` come from `choices.read_options`. Raises `ValueError` if so many cannot play at such a table."""
        self.game = game
        self.to_act: int | None = None
        """The seat that is to decide. None once the round is over, which it may be straight after `start`."""
        self.forced: list[int] = []
        """The seats that passed in this round when the table could not go on without them."""
        self._seating = Seating(game, options, names, seed)
        self._openings = prompts.free_openings(game)
        self._engine = self._seating.fresh(0)
        self._deal: int | None = None
        self._default: Move | None = None
        self._passed: set[int] = set()
        self._streams: dict[int, Stream] = {}
        self._moves = self._in_a_row = 0
        if game.duplicate and not prompts.open_round(self._trial(), self._openings):
            raise ValueError(f"{game.name} needs more bots than {len(names)}")

    def start(self, deal: int) -> None:
        """Begins the round with that deal number, from 0. Its `RoundId` is one more.

        If it is the next after a finished round, play goes on at the same table, with its shoe, point and bets.
        Otherwise, and always in a `duplicate` game, the table is new: the cards depend on the seed and `deal` alone.
        """
        follows = self._deal == deal - 1 and self._engine.rounds and self._engine.table.seats
        self._engine = self._seating.following(self._engine, deal) if follows else self._seating.fresh(deal)
        self._deal, self._moves, self._in_a_row = deal, 0, 0
        self.to_act, self.forced, self._passed, self._streams = None, [], set(), {}
        if self.game.duplicate:
            prompts.open_round(self._engine, self._openings)
        self._find_turn()

    @property
    def must_act(self) -> bool:
        """Whether `to_act` may not pass."""
        return self._default is not None

    def view(self, seat: int) -> Any:
        """The API's JSON view for that seat, also once the round is over. The caller may change it."""
        view = self._view(self._engine, seat)
        return _decode(_encode(view)) if self.game.shares_view_parts else view

    def play(self, decision: object) -> None:
        """Plays what a bot returned, for `to_act`. Raises `Refusal`, and then nothing has changed."""
        seat = self._acting()
        move = read_move(self.game, decision)
        if move is None:
            if self._default:
                raise Refusal("must_act", "It is this player's turn, so None is no move")
            self._passed.add(seat)
        elif self._in_a_row >= MAX_MOVES_IN_A_ROW or self._moves >= MAX_MOVES_IN_A_ROUND:
            raise Refusal("too_many_moves", "The player keeps moving, and the round does not go on")
        elif self._default is None and move in self._openings:
            self._ask_to_open(seat, move)
        else:
            self._move(seat, move)
        self._find_turn()

    def play_default(self) -> None:
        """Makes the game's default move for `to_act`, such as check, fold or stand. Where it may pass, it does."""
        seat = self._acting()
        if self._default is None:
            self._passed.add(seat)
        else:
            self._move(seat, self._default)
        self._find_turn()

    def house_move(self, style: HouseStyle) -> Move | None:
        """What the style would `play` for `to_act`. Its chance depends on the seed, the deal and the seat alone."""
        seat, engine, bot = self._acting(), self._engine, self.game.bots[style.name]
        if seat not in self._streams:
            self._streams[seat] = Stream(str(self._seating.seed), f"house/{self._deal}/{seat}")
        move = bot(self._view(engine, seat), self._streams[seat])
        if move is None and not (self.game.mid_round(engine.table.state) or self.game.stakes(engine.table.state)):
            # Some styles wait for a person to bet first, so they are shown a table at which one has.
            with suppress(Refusal):
                if prompts.add_bettor(trial := self._trial(), BANKROLL):
                    return bot(self._view(trial, seat), self._streams[seat])
        return move

    @property
    def played(self) -> Played:
        """The results of the round that is over."""
        assert self._deal is not None and self._engine.rounds, "no round is over"
        return self._seating.played(self._engine, self._deal)

    def round_view(self, seat: int | None = None) -> Any:
        """The round that is over, as `GET /rounds/{id}` gives it to that seat or to a spectator."""
        engine = self._engine
        finished, table = engine.rounds[0], engine.table
        shoe = next((each for each in engine.retired if each.commitment == finished.sealed_by), None)
        base = base_round(finished.id, table.id, engine.now, finished.results)
        viewer = None if seat is None else seat + 1
        return _decode(_encode(seeded.marked(self.game.round_view(base, table.options, finished.record, viewer, shoe))))

    def close(self) -> None:
        """After a round, all leave. The house plays out bets that cannot be taken down, and `played` includes them."""
        self._seating.clear(self._engine)

    def _acting(self) -> int:
        if self.to_act is None:
            raise Refusal("round_over", "No round is in play; start one")
        return self.to_act

    def _view(self, engine: TableEngine, seat: int) -> Any:
        return table_view(self.game, engine.table, Viewer(seat + 1, engine.balances[seat + 1]), 0)

    def _trial(self) -> TableEngine:
        """A copy of the table, on which to try something."""
        engine = self._engine
        trial = self._seating.engine(engine.table, engine.now, engine.balances)
        trial.transfers += engine.transfers
        return trial

    def _move(self, seat: int, move: Move) -> None:
        engine, before = self._engine, self._engine.table
        engine.move(seat + 1, move)
        if engine.table is before:
            raise Refusal("idle_move", f"The move {move.action} changes nothing now")
        self._in_a_row += 1
        if self._passed and self.game.mid_round(engine.table.state):
            self._passed.clear()

    def _ask_to_open(self, seat: int, move: Move) -> None:
        """It is a pass while others have yet to bet, or if the roll is someone else's."""
        if len(self._passed) + 1 == len(self._engine.table.seats):
            with suppress(Refusal):
                return self._move(seat, move)
        return self._passed.add(seat)

    def _find_turn(self) -> None:
        last, self.to_act, self._default = self.to_act, None, None
        while not self._engine.rounds:
            self._moves += 1
            if self._moves > 2 * MAX_MOVES_IN_A_ROUND:
                raise BrokenGame(self.game, "has a round that default moves do not end")
            if turn := self.game.turn(self._engine.table):
                self.to_act, self._default = turn[0] - 1, turn[1]
            else:
                self.to_act = next(filter(self._may_move, range(len(self._engine.table.seats))), None)
            if self.to_act is not None:
                break
            self._move_on()
        if self.to_act != last:
            self._in_a_row = 0

    def _may_move(self, seat: int) -> bool:
        return seat not in self._passed and bool(prompts.actions(self._engine, seat + 1))

    def _move_on(self) -> None:
        """Everyone has passed."""
        self._passed.clear()
        self._in_a_row = 0
        if prompts.move_on(trial := self._trial(), self._openings):
            self._engine = trial
            return
        for seat in range(len(trial.table.seats)):
            trial = self._trial()
            if prompts.make_least_move(trial, seat + 1) and (
                trial.rounds or self.game.mid_round(trial.table.state) or prompts.move_on(trial, self._openings)
            ):
                self._engine = trial
                self.forced.append(seat)
                return
        raise BrokenGame(self.game, "cannot go on offline: no clock runs, and no listed move starts a round")
