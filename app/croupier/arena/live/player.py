"""Takes one step at a live table for each view, as the offline table would."""

import re
import time
from collections.abc import Callable
from contextlib import suppress

from pydantic.alias_generators import to_camel

from croupier.arena.decisions import Decide, read_move
from croupier.arena.live import reading
from croupier.arena.live.reading import View
from croupier.arena.programs.program import Fault
from croupier.arena.prompts import free_openings
from croupier.arena.table import MAX_MOVES_IN_A_ROW
from croupier.client.errors import NoSeat, Refused, StaleVersion
from croupier.client.plugin_games import GameClient
from croupier.rules.game import AnyGame
from croupier.rules.moves import Move
from croupier.rules.refusal import Refusal

# So that people see how a hand ended.
_PAUSE_BEFORE_DEAL = 1


class LivePlayer:
    def __init__(
        self, game: AnyGame, seat: GameClient, decide: Decide, on_fault: Callable[[str], None], *, is_house: bool
    ) -> None:
        self._game, self._seat, self._decide, self._on_fault, self._is_house = game, seat, decide, on_fault, is_house
        self._openings = free_openings(game)
        self._full_stack: int | None = None
        self._round: int | None = None
        self._moves = 0
        self._has_passed = self._has_passed_dice = False

    def step(self, view: View) -> bool:
        """Gives False if the view was out of date, so that a new one is needed."""
        if self._full_stack is None:
            self._full_stack = reading.own(view).get("Stack", 0)
        if view["RoundId"] != self._round:
            self._round, self._moves = view["RoundId"], 0
            self._has_passed = self._has_passed_dice = False
        try:
            default = reading.default_move(view)
            if default or (self._may_choose(view) and not self._has_passed):
                if self._play(view, must_act=default is not None):
                    return True
                self._has_passed = default is None
            if move := default or self._upkeep(view):
                self._send(view, move)
        except StaleVersion:
            return False
        except Refused as refused:
            if isinstance(refused, NoSeat):
                raise
            # Someone else may have dealt first. If nothing has changed, there is only the next change to wait for.
            return self._is_current(view)
        return True

    def _is_current(self, view: View) -> bool:
        return bool(self._seat.refresh()["Version"] == view["Version"])

    def _may_choose(self, view: View) -> bool:
        if view["Status"] != "Open" and (view["Finished"] or not reading.has_stake(view) or not self._game.duplicate):
            return False
        others = (*reading.UPKEEP, *(move.action for move in self._openings)) if self._game.duplicate else ()
        return any(name not in others for name in reading.listed(view))

    def _play(self, view: View, *, must_act: bool) -> bool:
        """Whether the bot made a move. If not, it passed or made a fault."""
        try:
            move = read_move(self._game, self._decide(view))
            if move is None and must_act:
                raise Refusal("must_act", "It is this player's turn, so None is no move")
            # It may ask for a roll before the others have had their time to bet.
            if move is None or (move in self._openings and not must_act and move.action not in reading.listed(view)):
                return False
            if self._moves >= MAX_MOVES_IN_A_ROW:
                raise Refusal("too_many_moves", "The player keeps moving, and the round does not go on")
            self._send(view, move)
            self._moves += 1
            if move.action not in reading.listed(view) and self._is_current(view):
                raise Refusal("idle_move", f"The move {move.action} changes nothing now")
        except Fault as fault:
            self._on_fault(str(fault))
        except Refusal as refusal:
            self._on_fault(f"made an illegal move: {refusal.sentence}")
        except Refused as refused:
            if isinstance(refused, NoSeat | StaleVersion) or not self._is_current(view):
                raise
            self._on_fault(f"made an illegal move: {refused}")
        else:
            return True
        return False

    def _upkeep(self, view: View) -> Move | None:
        """What keeps the table going for a bot that has nothing more to do."""
        if view["Status"] != "Open":
            return None
        names = reading.listed(view)
        if "sitIn" in names:
            return Move("sitIn")
        if move := reading.top_up(view, self._full_stack or 0):
            return move
        for opening in self._openings:
            if opening.action in names:
                time.sleep(_PAUSE_BEFORE_DEAL if self._game.duplicate and reading.has_company(view) else 0)
                return opening
        if self._game.duplicate or not self._has_passed:
            return None
        # A style may wait for a person to bet first, and here it is the person.
        if (self._is_house and not reading.has_stake(view)) or not reading.has_company(view):
            return self._forced_bet(view)
        if "passDice" in names and not (view.get("RollOpensAt") or self._has_passed_dice):
            self._has_passed_dice = True
            return Move("passDice")
        return None

    def _forced_bet(self, view: View) -> Move | None:
        if (reading.has_stake(view) and view["Deadline"]) or self._moves > MAX_MOVES_IN_A_ROW:
            return None
        self._moves += 1
        with suppress(Refusal):
            return read_move(self._game, reading.least_bet(view))
        return None

    def _send(self, view: View, move: Move) -> None:
        arguments = dict(move.arguments)
        in_route = [arguments.pop(name) for name in re.findall(r"{(\w+)}", self._game.moves[move.action].route)]
        # Where players bet at the same time, the version moves on without making a choice wrong.
        version = view["Version"] if self._game.duplicate else None
        query = {to_camel(name): value for name, value in arguments.items()}
        self._seat.move(move.action, *in_route, version=version, **query)
