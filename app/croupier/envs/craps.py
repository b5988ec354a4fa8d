"""Craps for Gymnasium. An episode is one turn as the shooter, up to the seven-out."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Discrete

from croupier.arena.table import OfflineTable
from croupier.envs.common import Array, Moves
from croupier.envs.solo import SoloEnv
from croupier.rules.frozen import MAX_COINS
from croupier.rules.games.craps.kinds import BOX_NUMBERS, KINDS
from croupier.rules.games.craps.limits import title
from croupier.rules.moves import Move
from croupier.wire.craps import CrapsRound, CrapsView

NO_NUMBER: Sequence[int | None] = (None,)
OFFERS = [(on, number) for on, kind in KINDS.items() for number in kind.numbers or NO_NUMBER]
"""The bets that a player can name. A masked action plays the first open one: roll, or else the pass bet."""
SPOTS = [(on, number) for on, kind in KINDS.items() if not kind.becomes for number in kind.terms or NO_NUMBER]
"""Where coins can lie, as a view names it."""
HITS = [(on, number) for on, kind in KINDS.items() if kind.bonus for number in kind.bonus.numbers]

_FEATURES = [
    *(f"point {number or 'off'}" for number in (None, *BOX_NUMBERS)),
    *(title(*spot) for spot in SPOTS),
    *(f"{on} hit {number}" for on, number in HITS),
]
_INDEX = {name: index for index, name in enumerate(_FEATURES)}


class CrapsEnv(SoloEnv[CrapsView]):
    """`bets` has the sizes of bet to choose from, in coins. Other keywords are the table's options.

    With `working`, place, buy and come odds bets work on a come-out.
    """

    game = "craps"
    observation_names = tuple(_FEATURES)

    def __init__(
        self,
        *,
        bets: Sequence[int] | None = None,
        working: bool = False,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        super().__init__(bets, render_mode, options)
        if not isinstance(working, bool):
            raise ValueError(f"working is True or False, not {working!r}")
        self._working = working
        self.action_names = (
            "roll",
            *(f"bet {coins} on {title(*offer)}" for offer in OFFERS for coins in self.bets),
            *(f"remove {title(*spot)}" for spot in SPOTS),
        )
        self.action_space = Discrete(len(self.action_names))
        most = np.ones(len(_FEATURES), np.float32)
        most[[_INDEX[title(*spot)] for spot in SPOTS]] = MAX_COINS
        self.observation_space = Box(0, most, dtype=np.float32)

    def _moves_in(self, view: CrapsView) -> Moves:
        assert view["You"]
        roll, removable = None, set()
        limits: dict[tuple[str, int | None], tuple[int, int]] = {}
        for each in view["You"]["Actions"]:
            if each["Action"] == "bet":
                for number in each["Numbers"] or NO_NUMBER:
                    limits[each["On"], number] = each["Min"], each["Max"]
            elif each["Action"] == "remove":
                removable.add(each["BetId"])
            elif each["Action"] == "roll":
                roll = Move("roll")
        moves = [roll]
        for on, number in OFFERS:
            span = limits.get((on, number))
            for coins in self.bets:
                stake = span and min(max(coins, span[0]), span[1])
                moves.append(Move("bet", stake, on=on, number=number, working=self._working) if stake else None)
        held = {(bet["On"], bet["Number"]): bet["Id"] for bet in view["Players"][0]["Bets"]}
        return moves + [Move("remove", betid=held[spot]) if held.get(spot) in removable else None for spot in SPOTS]

    def _observation(self, view: CrapsView) -> Array:
        features = np.zeros(len(_FEATURES), np.float32)
        features[_INDEX[f"point {view['Point'] or 'off'}"]] = 1
        for bet in view["Players"][0]["Bets"]:
            features[_INDEX[title(bet["On"], bet["Number"])]] = min(bet["Coins"] / self.bets[0], MAX_COINS)
            for number in bet.get("Hits", ()):
                features[_INDEX[f"{bet['On']} hit {number}"]] = 1
        return features

    def _ends_episode(self, table: OfflineTable) -> bool:
        roll: CrapsRound = table.round_view()
        return roll["Point"] is not None and sum(roll["Dice"]) == 7

    def _text(self, view: CrapsView) -> str:
        me = view["Players"][0]
        lines = [f"Point: {view['Point'] or 'off'}"]
        if view["Dice"]:
            lines.append(f"Last roll: {view['Dice'][0]} and {view['Dice'][1]}")
        lines += [f"Result on {title(each['On'], each['Number'])}: {each['WinMoney']:+}" for each in me["Results"]]
        return "\n".join(lines + [f"Bet on {title(bet['On'], bet['Number'])}: {bet['Coins']}" for bet in me["Bets"]])
