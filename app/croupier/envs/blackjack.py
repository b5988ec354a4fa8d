"""Blackjack for Gymnasium. An episode is one round, from the bet to the payout."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Discrete, MultiDiscrete

from croupier.arena.table import OfflineTable
from croupier.envs.common import Array, Moves, card_text
from croupier.envs.solo import SoloEnv
from croupier.rules.moves import Move
from croupier.wire.blackjack import BlackjackView

# A masked action plays the first open one, so stand comes first.
PLAYS = ("stand", "hit", "double", "split", "surrender", "insurance")
DECLINE = Move("noInsurance")


class BlackjackEnv(SoloEnv[BlackjackView]):
    """`bets` has the sizes of bet to choose from, in coins. Other keywords are the table's options."""

    game = "blackjack"

    def __init__(self, *, bets: Sequence[int] | None = None, render_mode: str | None = None, **options: Any) -> None:
        super().__init__(bets, render_mode, options)
        self._peeks: bool = self._deals.options.shown["peek"]
        # What a peek adds comes last, so that every other index means the same at any table.
        self.action_names = (*PLAYS, *(f"bet {coins}" for coins in self.bets), *["noInsurance"] * self._peeks)
        self.action_space = Discrete(len(self.action_names))
        self.observation_space = MultiDiscrete([22, 2, 12, 12, *[2] * self._peeks])

    def _moves_in(self, view: BlackjackView) -> Moves:
        assert view["You"]
        offered = {each["Action"] for each in view["You"]["Actions"]}
        plays = [Move(name) if name in offered else None for name in PLAYS]
        bets = [Move("bet", coins) if "bet" in offered else None for coins in self.bets]
        return plays + bets + [DECLINE if "noInsurance" in offered else None] * self._peeks

    def _default_move(self) -> Move:
        return DECLINE if DECLINE in self._moves else super()._default_move()

    def _observation(self, view: BlackjackView) -> Array:
        """The hand's total, whether it is soft, the value of its pair, the up card, and any wait for a peek."""
        me = view["Players"][0]
        if me["ActiveHand"] is None:
            return np.zeros(4 + self._peeks, np.int64)
        hand = me["Hands"][me["ActiveHand"]]
        values = [card["Value"] for card in hand["Cards"]]
        pair = values[0] if values == [values[0]] * 2 else 0
        up = view["Dealer"]["Cards"][0]["Value"]
        return np.array([hand["CardValue"], hand["Soft"], pair, up, *[me["Deciding"]] * self._peeks], np.int64)

    def _ends_episode(self, table: OfflineTable) -> bool:
        return True

    def _text(self, view: BlackjackView) -> str:
        me, dealer = view["Players"][0], view["Dealer"]
        lines = [f"Dealer: {card_text(dealer['Cards'])} ({dealer['CardValue']})"] if dealer["Cards"] else []
        for index, hand in enumerate(me["Hands"]):
            state = hand["Outcome"] or ("to play" if index == me["ActiveHand"] else "waiting")
            lines.append(f"You: {card_text(hand['Cards'])} ({hand['CardValue']}), bet {hand['Bet']}, {state}")
        if me["Deciding"]:
            lines.append("Take insurance, or decline it.")
        if me["Insurance"]:
            lines.append(f"Insurance: {me['Insurance']}")
        if me["WinMoney"] is not None:
            lines.append(f"Result: {me['WinMoney']:+}")
        return "\n".join([*lines, "Place a bet."] if view["Phase"] == "Betting" else lines)
