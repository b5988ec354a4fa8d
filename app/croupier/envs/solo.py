"""A Gymnasium environment for one player against the house. A game says what its actions and observations are."""

from abc import ABC, abstractmethod
from collections import UserDict
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from croupier.arena.rounds import BANKROLL
from croupier.arena.table import OfflineTable
from croupier.envs import common
from croupier.envs.common import Array, Moves
from croupier.rules.moves import Move
from croupier.rules.refusal import Refusal

ViewT = TypeVar("ViewT")

SEAT = 0
USUAL_BET = 10


class SoloEnv(gymnasium.Env[Array, int | np.integer], Generic[ViewT], ABC):
    metadata = {"render_modes": common.RENDER_MODES, "render_fps": 1}  # noqa: RUF012
    game: str
    action_names: tuple[str, ...]

    def __init__(self, bets: Sequence[int] | None, render_mode: str | None, options: dict[str, Any]) -> None:
        self.render_mode = common.checked_render_mode(render_mode)
        self._deals = common.Deals(self.game, options, full=False)
        shown = self._deals.options.shown
        self.bets = _checked_bets(bets, shown["minBet"], min(shown["maxBet"], BANKROLL // 2))
        self._moves: Moves = []
        self._in_play = False

    @abstractmethod
    def _moves_in(self, view: ViewT) -> Moves: ...

    @abstractmethod
    def _observation(self, view: ViewT) -> Array: ...

    @abstractmethod
    def _ends_episode(self, table: OfflineTable) -> bool:
        """Whether the round that is just over does."""

    @abstractmethod
    def _text(self, view: ViewT) -> str: ...

    def _default_move(self) -> Move:
        """What a masked action plays."""
        return next(filter(None, self._moves))

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=seed)
        if options:
            raise ValueError("reset takes no options; give the table's options to gymnasium.make")
        if seed is None and self._moves:
            self._deals.deal()
        else:
            self._deals.restart(int(self.np_random.integers(2**63)) if seed is None else seed)
        self._in_play = True
        return self._look(masked=False)

    def step(self, action: int | np.integer) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        if not self._in_play:
            raise ResetNeeded(common.NOT_STARTED)
        table, coins = self._deals.table, 0
        chosen = self._moves[common.index_of(action, self._moves)]
        try:
            table.play(chosen or self._default_move())
        except Refusal as refusal:
            # `You.Actions` does not show this limit of an offline table.
            if refusal.code != "too_many_moves":
                raise
            chosen = None
            table.play_default()
        if table.to_act is None:
            coins = table.played.wins[SEAT]
            self._in_play = not self._ends_episode(table)
            if self._in_play:
                self._deals.deal()
        observation, info = self._look(masked=chosen is None)
        return observation, coins / self.bets[0], not self._in_play, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask as booleans, for learners that ask the environment for it."""
        if not self._moves:
            raise ResetNeeded(common.NOT_STARTED)
        return common.mask_of(self._moves).astype(np.bool_)

    def render(self) -> Any:
        if not self._moves:
            raise ResetNeeded(common.NOT_STARTED)
        return common.rendered(self._text(self._deals.table.view(SEAT)), self.render_mode)

    def _look(self, *, masked: bool) -> tuple[Array, dict[str, Any]]:
        view = self._deals.table.view(SEAT)
        self._moves = self._moves_in(view)
        if self.render_mode == "human":
            self.render()
        # Vector environments merge a real dict key by key, and fail on a key that is null at only some tables.
        info = {"action_mask": common.mask_of(self._moves), "masked": masked, "view": UserDict(view)}
        return self._observation(view), info


def _checked_bets(bets: Sequence[int] | None, least: int, most: int) -> tuple[int, ...]:
    if bets is None:
        return (min(max(USUAL_BET, least), most),)
    sizes = common.numbers_in(bets)
    if not sizes or not all(least <= coins <= most and coins == int(coins) for coins in sizes):
        raise ValueError(f"bets is a list of whole numbers of coins from {least} to {most}, not {bets!r}")
    return tuple(int(coins) for coins in sizes)
