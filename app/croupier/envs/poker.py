"""Poker of any variant and limit for PettingZoo. An episode is one hand, from equal stacks."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box, Dict, Discrete, Space
from gymnasium.utils.seeding import np_random
from pettingzoo import AECEnv

from croupier.envs import common, poker_observation
from croupier.envs.common import Array, Moves
from croupier.rules.moves import Move
from croupier.wire.poker import PokerView


class PokerEnv(AECEnv[str, dict[str, Array], int | np.integer | None]):
    """`raises` has the sizes of raise, in pots. Other keywords are the table's options, and every seat is taken."""

    metadata = {  # noqa: RUF012
        "name": "croupier_poker_v0",
        "render_modes": common.RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(
        self, *, raises: Sequence[float] = (0.5, 1, 2), render_mode: str | None = None, **options: Any
    ) -> None:
        self.render_mode = common.checked_render_mode(render_mode)
        self._deals = common.Deals("poker", options, full=True)
        if self._deals.table.to_act is None:
            raise ValueError("the ante and blinds leave nobody a decision; raise maxBuyIn")
        view: PokerView = self._deals.table.view(0)
        self.stack = (view["Pot"] + sum(player["Stack"] for player in view["Players"])) // len(view["Players"])
        self.raises = tuple(common.numbers_in(raises))
        if not self.raises or not all(0 < pots < math.inf for pots in self.raises):
            raise ValueError(f"raises is a list of shares of the pot, each over 0, not {raises!r}")
        self.action_names = ("fold", "call", "raise least", *(f"raise {pots:g} pot" for pots in self.raises), "allIn")
        self.possible_agents = list(self._deals.names)
        seats, actions = len(self.possible_agents), len(self.action_names)
        self.action_spaces = {agent: Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces: dict[str, Space[Any]] = {
            agent: Dict(
                observation=Box(0, seats, (poker_observation.size(seats),), np.float32),
                action_mask=Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.agents = []
        self._started = False

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[int | np.integer | None]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """`options` is ignored, as PettingZoo asks."""
        if seed is None and self._started:
            self._deals.deal()
        else:
            _, number = np_random(seed)
            self._deals.restart(number)
        self._started = True
        self.agents = list(self.possible_agents)
        self.truncations = dict.fromkeys(self.agents, False)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._look(masked=None)

    def step(self, action: int | np.integer | None) -> None:
        if not self.agents:
            raise ResetNeeded(common.NOT_STARTED)
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        moves = self._moves_in(self._view(agent))
        if chosen := moves[common.index_of(action, moves)]:
            self._deals.table.play(chosen)
        else:
            self._deals.table.play_default()
        self._look(masked=None if chosen else agent)
        self._accumulate_rewards()

    def observe(self, agent: str) -> dict[str, Array]:
        view = self._view(agent)
        mask = common.mask_of(self._moves_in(view))
        return {"observation": poker_observation.observation(view, self.stack), "action_mask": mask}

    def render(self) -> str | None:
        """Shows what the selected agent sees."""
        view = self._view(None)
        lines = [f"Board: {common.card_text(view['Board'])}", f"Pot: {view['Pot']}"]
        for player in view["Players"]:
            notes = [common.card_text(player["Cards"]), f"stack {player['Stack']}", f"bet {player['Bet']}"]
            notes += ["button"] * (player["Seat"] == view["Button"]) + ["folded"] * (player["State"] == "Folded")
            notes += ["to act"] * (player["Id"] == view["ToAct"])
            notes += [] if player["WinMoney"] is None else [f"result {player['WinMoney']:+}"]
            lines.append(f"{player['Username']}: {', '.join(notes)}")
        return common.rendered("\n".join(lines), self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

    def _view(self, agent: str | None) -> PokerView:
        if not self._started:
            raise ResetNeeded(common.NOT_STARTED)
        view: PokerView = self._deals.table.view(self.possible_agents.index(agent or self.agent_selection))
        return view

    def _look(self, masked: str | None) -> None:
        table = self._deals.table
        self.infos = {agent: {"masked": agent == masked, "view": self._view(agent)} for agent in self.agents}
        self.terminations = dict.fromkeys(self.agents, table.to_act is None)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        if table.to_act is None:
            big_blind = self._deals.options.shown["bigBlind"]
            self.rewards = {agent: win / big_blind for agent, win in zip(self.agents, table.played.wins, strict=True)}
        self.agent_selection = self.agents[table.to_act or 0]
        if self.render_mode == "human":
            self.render()

    def _moves_in(self, view: PokerView) -> Moves:
        assert view["You"]
        offered = {each["Action"]: each for each in view["You"]["Actions"]}
        fold, check, call, all_in = (
            Move(name) if name in offered else None for name in ("fold", "check", "call", "allIn")
        )
        raises: list[Move | None] = [None] * (1 + len(self.raises))
        if offer := offered.get("bet") or offered.get("raise"):
            least, most, pot = offer["Min"] or 0, offer["Max"] or 0, view["Pot"] + view["You"]["ToCall"]
            totals = [least, *(view["CurrentBet"] + int(pots * pot) for pots in self.raises)]
            raises = [Move(offer["Action"], total) if least <= total <= most else None for total in totals]
        return [fold, check or call, *raises, all_in]
