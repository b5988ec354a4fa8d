"""Takes one step at a live table for each view, as the offline table would."""

import re
from collections.abc import Callable
from contextlib import suppress

from pydantic.alias_generators import to_camel

from croupier.arena.choices import options_in
from croupier.arena.decisions import read_move
from croupier.arena.programs.program import Fault
from croupier.arena.prompts import NO_BET, free_openings, least_moves
from croupier.arena.table import MAX_MOVES_IN_A_ROW
from croupier.client.errors import Refused
from croupier.client.plugin_games import GameClient, GameView
from croupier.rules.game import AnyGame
from croupier.rules.moves import Move
from croupier.rules.refusal import Refusal

Ask = Callable[[GameView], object]
"""Gives what `read_move` takes, or raises a `Fault`."""

# How long a table with other people must stand still, so that they can read a result and place their own bets.
_SECONDS_BEFORE_OPENING = 1
_SECONDS_BEFORE_LEAST_BET = 5


class LivePlayer:
    def __init__(self, game: AnyGame, seat: GameClient, decide: Ask, on_fault: Callable[[str], None]) -> None:
        self._game, self._seat, self._decide, self._on_fault = game, seat, decide, on_fault
        self._openings = free_openings(game)
        self._round: int | None = None
        self._moves = 0
        self._has_passed = self._has_faulted = False

    def step(self, view: GameView) -> None:
        if view["RoundId"] != self._round:
            self._round, self._moves = view["RoundId"], 0
            self._has_passed = self._has_faulted = False
        try:
            if default := self._game.default_move(view):
                if not self._play(view, must_act=True):
                    self._send(view, default)
            elif view["Status"] == "Open":
                if not self._has_passed and self._game.may_choose(view):
                    if self._play(view, must_act=False):
                        return
                    self._has_passed = True
                self._keep_going(view)
        except Refused:
            # Someone else has moved first, or the seat is lost. The next poll shows which.
            pass

    def _play(self, view: GameView, *, must_act: bool) -> bool:
        """Whether the bot made a move. If not, it passed or made a fault."""
        try:
            move = read_move(self._game, self._decide(view))
            if move is None and must_act:
                raise Refusal("must_act", "It is this player's turn, so None is no move")
            # Asking for the roll is a pass, since others may still be betting.
            if move is None or (move in self._openings and not must_act):
                return False
            if self._moves >= MAX_MOVES_IN_A_ROW:
                raise Refusal("too_many_moves", "The player keeps moving, and the round does not go on")
            self._send(view, move)
            if move.action not in _listed(view) and self._is_current(view):
                raise Refusal("idle_move", f"The move {move.action} changes nothing now")
            return True
        except Fault as fault:
            self._fault(str(fault))
        except Refusal as refusal:
            self._fault(f"made an illegal move: {refusal.sentence}")
        except Refused as refused:
            if not self._is_current(view):
                raise
            self._fault(f"made an illegal move: {refused}")
        return False

    def _keep_going(self, view: GameView) -> None:
        """Moves for a bot that has nothing more to do."""
        opening = next((move for move in self._openings if move.action in _listed(view)), None)
        if move := self._game.upkeep(view, options_in(self._game, view)):
            self._send(view, move)
        elif opening:
            if self._others_had_time(view, _SECONDS_BEFORE_OPENING):
                self._send(view, opening)
        elif self._game.holds_up(view) and self._others_had_time(view, _SECONDS_BEFORE_LEAST_BET):
            self._make_least_move(view)

    def _make_least_move(self, view: GameView) -> None:
        # The bot's own moves may have used up the limit once.
        if self._moves > 2 * MAX_MOVES_IN_A_ROW:
            return
        for move in least_moves(self._game, view["You"]["Actions"]):
            with suppress(Refused):
                self._send(view, move)
                if not self._has_faulted:
                    self._fault(f"made an illegal move: {NO_BET}")
                return

    def _fault(self, text: str) -> None:
        self._has_faulted = True
        self._on_fault(text)

    def _others_had_time(self, view: GameView, seconds: int) -> bool:
        """Waits, unless only house bots are there. Gives False as soon as the table changes."""
        has_company = any(each["Id"] != view["You"]["Id"] and not each["Bot"] for each in view["Players"])
        return not has_company or self._is_current(view, seconds)

    def _is_current(self, view: GameView, wait: int = 0) -> bool:
        now = self._seat.refresh(since=view["Version"], wait=wait)
        return (now["Table"]["Id"], now["Version"]) == (view["Table"]["Id"], view["Version"])

    def _send(self, view: GameView, move: Move) -> None:
        arguments = dict(move.arguments)
        in_route = [arguments.pop(name) for name in re.findall(r"{(\w+)}", self._game.moves[move.action].route)]
        # Where players bet at the same time, the version moves on without making a choice wrong.
        version = view["Version"] if self._game.duplicate else None
        query = {to_camel(name): value for name, value in arguments.items()}
        self._seat.move(move.action, *in_route, version=version, **query)
        self._moves += 1


def _listed(view: GameView) -> list[str]:
    return [action["Action"] for action in view["You"]["Actions"]]
