"""Random hands with unequal stacks, played here and in pokerkit at once.

pokerkit's rules differ from ours in the ways named in `DIFFERENCES`. Each is let pass only where the rule that
decides it applies, as worked out from pokerkit's own state.
"""

import random
from collections import Counter

import pytest
from pokerkit import Automation, Mode, NoLimitTexasHoldem

from tests.rules.poker.kit import random_play, random_table

HANDS = 2000
BIG_BLIND = 10
AUTOMATIC = tuple(set(Automation) - {Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING})
DIFFERENCES = {
    "short big blind": "A short big blind is called in full; pokerkit asks only for what was posted.",
    "no choice": "The last player with chips is not asked once every all-in is covered; pokerkit wants a check.",
    "reopened": "Less than a full raise does not reopen the betting; in pokerkit it sometimes does.",
    "odd chips": "Odd chips go one each, pot by pot; pokerkit joins pots and gives them all to the first winner.",
}


class Refereed:
    def __init__(self, table):
        self.table, self.differences = table, set()
        self.hand = hand = table.table.state.hand
        self.players = [entrant.seat.player for entrant in hand.entrants]
        stacks = [entrant.brought for entrant in hand.entrants]
        ante = table.table.options.ante
        self.kit = NoLimitTexasHoldem.create_state(
            AUTOMATIC, True, ante, (5, BIG_BLIND), BIG_BLIND, stacks, len(stacks), mode=Mode.TOURNAMENT
        )
        for index in range(len(stacks)):
            self.kit.deal_hole("".join(hand.hole(index)), index)
        self.board = hand.cards[4 * len(stacks) :]
        self.acted, self.full_raise = set(), BIG_BLIND

    def catch_up(self):
        kit = self.kit
        while kit.status:
            if kit.can_burn_card("??"):
                kit.burn_card("??")
                size = 2 * kit.board_dealing_count
                kit.deal_board(self.board[:size])
                self.board, self.acted, self.full_raise = self.board[size:], set(), BIG_BLIND
            elif self.has_no_choice():
                self.differences.add("no choice")
                kit.check_or_call()
            else:
                return

    def has_no_choice(self):
        kit = self.kit
        with_chips = [index for index in kit.player_indices if kit.statuses[index] and kit.stacks[index]]
        return with_chips == [kit.actor_index] and not kit.checking_or_calling_amount

    def compare_turn(self):
        kit, table = self.kit, self.table
        assert table.to_act == self.players[kit.actor_index]
        assert table.view(table.to_act)["You"]["ToCall"] == kit.checking_or_calling_amount
        actions = table.actions()
        ours = actions.get("bet") or actions.get("raise") or (None, None)
        theirs = kit.min_completion_betting_or_raising_to_amount, kit.max_completion_betting_or_raising_to_amount
        if kit.actor_index in self.acted and max(kit.bets) - kit.bets[kit.actor_index] < self.full_raise:
            assert ours == (None, None)
            if theirs != ours:
                self.differences.add("reopened")
        else:
            assert ours == theirs

    def play(self, action, coins):
        kit, index = self.kit, self.kit.actor_index
        self.table.move(self.table.to_act, action, coins)
        self.acted.add(index)
        total = kit.bets[index] + kit.stacks[index] if action == "allIn" else coins or 0
        if total > max(kit.bets):
            self.full_raise = max(self.full_raise, total - max(kit.bets))
            kit.complete_bet_or_raise_to(total)
        elif action == "fold":
            kit.fold()
        else:
            kit.check_or_call()

    def compare_stacks(self):
        view = self.table.view()
        assert view["Finished"]
        stacks = {player["Id"]: player["Stack"] for player in view["Players"]}
        odd = [pot for pot in view["Pots"] if pot["Coins"] % len(pot["Winners"])]
        for player, theirs in zip(self.players, self.kit.stacks, strict=True):
            if stacks[player] != theirs:
                at_stake = sum(pot["Coins"] % len(pot["Winners"]) for pot in odd if player in pot["Winners"])
                assert at_stake > 1 and abs(stacks[player] - theirs) < at_stake
                self.differences.add("odd chips")

    def run(self, rng):
        self.catch_up()
        while self.kit.status:
            self.compare_turn()
            self.play(*random_play(self.table.actions(), rng))
            self.catch_up()
        self.compare_stacks()


@pytest.mark.slow
def test_random_hands_agree_with_pokerkit():
    rng = random.Random(2)
    seen = Counter()
    while seen["compared"] < HANDS:
        table = random_table(rng).deal()
        view, game = table.view(), Refereed(table)
        posted = sum(entry["Coins"] for entry in view["Log"] if entry["Action"] == "bigBlind")
        if posted < BIG_BLIND and table.to_act:
            assert view["CurrentBet"] == BIG_BLIND > max(game.kit.bets)
            seen["short big blind"] += 1
            continue
        game.run(rng)
        seen.update(["compared", len(game.players), *game.differences])
        seen["side pots"] += len(table.pots) > 1
    assert all(seen[name] for name in (*DIFFERENCES, *range(2, 10))), seen
    assert seen["side pots"] > HANDS / 2
